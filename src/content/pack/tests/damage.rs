//! Random damage to a pack gives an error or a pack, and never a panic. `fuzz/run pack` does this at length.

use super::archives::stored;
use super::{Pack, PackFiles};
use fastrand::Rng;

/// Mostly near the ends, where the headers are.
fn damaged(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..4) {
        let near = random.usize(..bytes.len().min(400)) >> random.usize(..4);
        let at = [near, bytes.len() - 1 - near, random.usize(..bytes.len())][random.usize(..3)];
        bytes[at] = [0, 255, random.u8(..)][random.usize(..3)];
    }
    bytes.truncate(random.usize(..10 * bytes.len()));
    bytes
}

#[test]
fn a_damaged_zip_is_refused_or_holds_only_files_as_they_were() {
    let (sound, mut random) = (PackFiles::starter(), Rng::with_seed(1));
    for zip in [sound.to_zip(), stored(&sound, str::to_owned, &[])] {
        let read = (0..500).filter_map(|_| PackFiles::from_zip("salt", &damaged(&zip, &mut random)).ok());
        let is_intact = |(_, bytes): (&str, &[u8])| sound.iter().any(|(_, original)| original == bytes);
        assert!(read.inspect(|files| assert!(files.iter().all(is_intact))).count() > 0);
    }
}

#[test]
fn a_damaged_file_is_refused_by_its_name_or_is_fit_to_use() {
    let mut random = Rng::with_seed(1);
    for path in ["pack.json", "sprites/gourd.png", "sounds/splat.wav"].repeat(100) {
        let mut files = PackFiles::starter();
        files.insert(path, damaged(files.get(path).unwrap(), &mut random));
        match Pack::read(files) {
            Ok(pack) => {
                assert!(pack.pictures.values().all(|it| it.rgba.len() as u32 == 4 * it.width * it.height));
                assert!(pack.sounds.values().flat_map(|it| &it.samples).all(|sample| sample.abs() <= 1.0));
            }
            Err(errors) => assert!(errors.iter().all(|error| error.file.ends_with(path)), "{errors}"),
        }
    }
}
