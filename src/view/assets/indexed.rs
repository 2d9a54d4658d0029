//! Reads the atlas as it is stored: one picture after another, each with its own palette. `build.rs` uses it too.

/// Paints `stored` into rows of RGBA that are `row` pixels long. A picture is its left, top, width, height and number
/// of colours, in 16 bits each; then the colours; then a byte for each pixel.
pub fn paint(mut stored: &[u8], row: usize, rgba: &mut [u8]) {
    let pixels = rgba.as_chunks_mut::<4>().0;
    while let Some((head, rest)) = stored.split_first_chunk::<10>() {
        let [left, top, width, height, colours] =
            [0, 2, 4, 6, 8].map(|at| usize::from(u16::from_le_bytes([head[at], head[at + 1]])));
        let (palette, rest) = rest.split_at(4 * colours);
        let (indices, rest) = rest.split_at(width * height);
        let palette = palette.as_chunks().0;
        for (y, indices) in (top..).zip(indices.chunks(width)) {
            for (pixel, &index) in pixels[y * row + left..].iter_mut().zip(indices) {
                *pixel = palette[usize::from(index)];
            }
        }
        stored = rest;
    }
}
