//! What the editor opens on: a level or a pack, and where it is saved.

use super::document::{Contents, Draft, pack};
use crate::content::{Pack, PackFiles, Source};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Opening {
    pub(super) draft: Draft,
    /// What there is outside the editor. Any difference from it is unsaved.
    pub(super) saved: Contents,
    pub(super) path: Option<PathBuf>,
    /// For its pictures and sounds, which the editor does not change.
    pub(super) assets: Option<Arc<Pack>>,
    /// The name in storage of the unsaved work that it takes up.
    pub(super) restores: Option<String>,
}

impl Opening {
    fn new(draft: Draft, path: Option<PathBuf>, assets: Option<Arc<Pack>>) -> Self {
        Self { saved: draft.contents(), draft, path, assets, restores: None }
    }

    /// A night in a pack's folder opens with its pack.
    pub fn level(source: Source, path: Option<PathBuf>) -> Self {
        let in_its_pack = || {
            let (folder, night) = (PackFiles::folder_of(path.as_ref()?)?, path.as_ref()?.file_stem()?.to_str()?);
            let pack = Pack::read(PackFiles::from_folder(&folder).ok()?).ok()?;
            pack.source(night).is_some().then(|| Self::pack(Arc::new(pack), Some(night), Some(folder)))
        };
        in_its_pack().unwrap_or_else(|| Self::lone_level(source, path))
    }

    pub(super) fn lone_level(source: Source, path: Option<PathBuf>) -> Self {
        Self::new(Draft::new(source), path, None)
    }

    /// With no night named, at its first.
    pub fn pack(pack: Arc<Pack>, night: Option<&str>, path: Option<PathBuf>) -> Self {
        let night = night.or(pack.manifest.levels().next()).unwrap_or_default();
        Self::new(Draft::of_pack(pack.files.clone(), night), path, Some(pack))
    }

    /// For a lone level that was being played with a pack's pictures.
    pub(super) fn with_assets(self, assets: Option<Arc<Pack>>) -> Self {
        Self { assets: self.assets.or(assets), ..self }
    }

    /// A new pack round a lone level. The level's own file is left as it is.
    pub(super) fn pack_around(draft: &Draft) -> Result<Self, String> {
        let (files, night) = pack::around(&draft.source, &draft.level.name)?;
        Ok(Self { saved: Contents::Pack(PackFiles::default()), ..Self::new(Draft::of_pack(files, &night), None, None) })
    }
}
