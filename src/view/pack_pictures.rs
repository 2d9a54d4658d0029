//! Which pack's pictures are in the atlas, and where they are used. The atlas has room for one pack's.

use super::assets::{Pictures, atlas_pixels};
use super::render::Gpu;
use crate::content::Pack;
use std::sync::{Arc, Weak};

#[derive(Default)]
pub struct PackPictures {
    /// They stay while no pack is in use, since its next night is usually a screen or two away.
    pack: Weak<Pack>,
    pictures: Pictures,
    is_in_world: bool,
    is_on_screen: bool,
}

impl PackPictures {
    /// Returns whether the world's pictures have changed. Of two packs, the world's is the one that is shown.
    pub fn follow(&mut self, world: Option<&Arc<Pack>>, screen: Option<&Arc<Pack>>, gpu: &mut Gpu) -> bool {
        let [world, screen] = [world, screen].map(|pack| pack.filter(|pack| !pack.pictures.is_empty()));
        let new = world.or(screen).filter(|pack| !self.holds(pack));
        if let Some(pack) = new {
            let (pictures, page) = Pictures::of(pack);
            gpu.set_atlas(&atlas_pixels(&page));
            (self.pack, self.pictures) = (Arc::downgrade(pack), pictures);
        }
        self.is_on_screen = screen.is_some_and(|pack| self.holds(pack));
        std::mem::replace(&mut self.is_in_world, world.is_some()) != world.is_some() || world.and(new).is_some()
    }

    pub fn in_world(&self) -> &Pictures {
        if self.is_in_world { &self.pictures } else { Pictures::BAKED }
    }

    pub fn on_screen(&self) -> &Pictures {
        if self.is_on_screen { &self.pictures } else { Pictures::BAKED }
    }

    fn holds(&self, pack: &Arc<Pack>) -> bool {
        self.pack.as_ptr() == Arc::as_ptr(pack)
    }
}
