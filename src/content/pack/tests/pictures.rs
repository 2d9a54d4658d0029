//! Every kind of PNG gives the same pixels, and a bad one its cause.

use super::{Pack, assert_refused, pack, with_file};
use png::{BitDepth, ColorType, Encoder};

/// `chunks` are the palette and the transparency, where they are not empty.
fn encoded(size: [u32; 2], color: ColorType, depth: BitDepth, chunks: [&[u8]; 2], samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if let [palette @ [_, ..], _] = chunks {
        encoder.set_palette(palette);
    }
    if let [_, transparency @ [_, ..]] = chunks {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

fn black(width: u32, height: u32) -> Vec<u8> {
    let samples = vec![0; (width.div_ceil(8) * height) as usize];
    encoded([width, height], ColorType::Grayscale, BitDepth::One, [&[]; 2], &samples)
}

#[test]
fn a_white_pixel_and_a_clear_one_read_alike_in_every_format() {
    use {BitDepth::Eight, BitDepth::One, BitDepth::Sixteen};
    let formats: [(_, _, [&[u8]; 2], &[u8]); 7] = [
        (ColorType::Rgba, Eight, [&[]; 2], &[255, 255, 255, 255, 0, 0, 0, 0]),
        (ColorType::Rgba, Sixteen, [&[]; 2], &[[255; 8], [0; 8]].concat()),
        (ColorType::Rgb, Eight, [&[], &[0; 6]], &[255, 255, 255, 0, 0, 0]),
        (ColorType::GrayscaleAlpha, Eight, [&[]; 2], &[255, 255, 0, 0]),
        (ColorType::Grayscale, Sixteen, [&[], &[0; 2]], &[255, 255, 0, 0]),
        (ColorType::Grayscale, One, [&[], &[0; 2]], &[0b1000_0000]),
        (ColorType::Indexed, One, [&[0, 0, 0, 255, 255, 255], &[0]], &[0b1000_0000]),
    ];
    for (color, depth, chunks, samples) in formats {
        let pack = Pack::read(with_file("sprites/a.png", encoded([2, 1], color, depth, chunks, samples))).unwrap();
        assert_eq!(pack.pictures["a"].rgba, [255, 255, 255, 255, 0, 0, 0, 0], "{color:?} {depth:?}");
    }
}

#[test]
fn a_picture_with_no_transparency_is_opaque() {
    let orange = encoded([1, 1], ColorType::Rgb, BitDepth::Eight, [&[]; 2], &[255, 128, 0]);
    for (file, rgba) in [(orange, [255, 128, 0, 255]), (black(1, 1), [0, 0, 0, 255])] {
        assert_eq!(Pack::read(with_file("sprites/a.png", file)).unwrap().pictures["a"].rgba, rgba);
    }
}

#[test]
fn a_bad_picture_is_refused_with_the_cause() {
    let mut flipped = black(9, 9);
    flipped[20] ^= 1;
    for (file, cause) in [
        (black(9, 9)[..40].to_vec(), "cut short"),
        (flipped, "damaged"),
        (b"\xff\xd8\xff\xe0".to_vec(), "this is a JPEG image"),
        (Vec::new(), "not a PNG"),
        (black(4097, 1), "4097 by 1 pixels, and the limit is 4096"),
    ] {
        assert_refused(with_file("sprites/a.png", file), "sprites/a.png", cause);
    }
}

#[test]
fn pictures_are_counted_and_may_not_share_a_name() {
    let holding = |paths: Vec<String>, file: Vec<u8>| {
        let mut files = pack(&[]);
        paths.iter().for_each(|path| files.insert(&format!("sprites/{path}.png"), file.clone()));
        files
    };
    let numbered = |count: u32| (0..count).map(|number| format!("{number:04}")).collect();
    assert_refused(holding(numbered(1001), black(1, 1)), "sprites/1000.png", "limit of 1000");
    assert_refused(holding(numbered(3), black(4096, 4096)), "sprites/0002.png", "limit of 33554432 pixels");
    assert_refused(holding(vec!["a".into(), "old/a".into()], black(1, 1)), "sprites/old/a.png", "called `a` too");
}
