//! Unpacks what `build.rs` packed.

use lzma_rust2::LzmaReader;
use std::io::Read;

pub fn unpack(packed: &[u8]) -> Vec<u8> {
    // The header gives the length after five bytes of settings.
    let mut bytes = vec![0; u32::from_le_bytes([5, 6, 7, 8].map(|at| packed[at])) as usize];
    LzmaReader::new_mem_limit(packed, u32::MAX, None)
        .and_then(|mut reader| reader.read_exact(&mut bytes))
        .expect("the build packs it soundly");
    bytes
}
