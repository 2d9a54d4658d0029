//! What a host sends its guests: the night so far as a replay, and its pack. Each part is read as its file would be.
//!
//! ```text
//! header's length: u32 | header as JSON | replay's length: u32 | replay | the pack as a zip, or nothing
//! ```

use super::limits::NIGHT_BYTES;
use crate::content::{Pack, PackFiles};
use crate::play::{Reader, Replay, Terms};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub struct SharedNight {
    /// It has no steps, unless the night is being continued.
    pub replay: Replay,
    /// A bit for each seat that a bot fills while nobody is in it.
    pub covered: u8,
    pub vigil: Option<VigilPlace>,
    /// For its pictures and sounds.
    pub pack: Option<Arc<Pack>>,
}

/// Which night of which Vigil it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct VigilPlace {
    pub terms: Terms,
    /// From 1.
    pub night: u8,
    pub choice: u8,
}

#[derive(Serialize, Deserialize)]
struct Header {
    covered: u8,
    vigil: Option<VigilPlace>,
}

impl SharedNight {
    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let header = Header { covered: self.covered, vigil: self.vigil.clone() };
        let mut bytes = Vec::new();
        for part in [serde_json::to_vec(&header).expect("text and numbers"), self.replay.to_bytes()] {
            bytes.extend((part.len() as u32).to_le_bytes());
            bytes.extend(part);
        }
        bytes.extend(self.pack.iter().flat_map(|pack| pack.files.to_zip()));
        if bytes.len() > NIGHT_BYTES {
            return Err(format!("a shared night may be {} MiB with its pack, and this is more", NIGHT_BYTES >> 20));
        }
        Ok(bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let mut rest = Reader(bytes);
        let mut part = || rest.u32().and_then(|length| rest.bytes(length as usize)).ok_or("it is cut short");
        let Header { covered, vigil } = serde_json::from_slice(part()?).map_err(|_| "its header cannot be read")?;
        if vigil.as_ref().is_some_and(|place| place.night == 0) {
            return Err("it names no night of its Vigil".into());
        }
        let replay = Replay::from_bytes(part()?).map_err(|cause| cause.to_string())?;
        let pack = (!rest.0.is_empty()).then(|| PackFiles::from_zip("the host's pack", rest.0).and_then(Pack::read));
        Ok(Self { replay, covered, vigil, pack: pack.transpose().map_err(|errors| errors.to_string())?.map(Arc::new) })
    }
}
