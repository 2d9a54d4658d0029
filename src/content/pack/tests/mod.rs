//! Packs in memory, sound and unsound.

use super::{Pack, PackFiles};

#[test]
fn every_embedded_pack_loads_with_no_warning_and_survives_being_zipped() {
    let built_in = Pack::built_in_names().map(|name| Pack::built_in(name).unwrap().files.clone());
    for files in built_in.chain([PackFiles::starter()]) {
        assert_eq!(PackFiles::from_zip(&files.name, &files.to_zip()).unwrap(), files);
        let warnings = Pack::load(files).unwrap().warnings;
        assert!(warnings.is_empty(), "{warnings}");
    }
}
