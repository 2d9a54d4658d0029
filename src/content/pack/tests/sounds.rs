//! Every kind of uncompressed WAV gives the same samples, and a bad one its cause.

use super::{Pack, assert_refused, with_file};

fn chunk(name: &[u8], content: &[u8]) -> Vec<u8> {
    [name, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}

/// At 8000 samples a second. `more` follows the usual fields.
fn format(tag: u16, channels: u16, bits: u16, more: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let fields = [tag, channels, 8000, 0, frame.wrapping_mul(8000), 0, frame, bits].map(u16::to_le_bytes);
    chunk(b"fmt ", &[fields.as_flattened(), more].concat())
}

fn wav(before: Vec<u8>, data: &[u8]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &before[..], &chunk(b"data", data)].concat())
}

#[test]
fn half_of_full_scale_reads_alike_in_every_format() {
    let extensible = |bits: u8, tag: u8| [&[22, 0, bits, 0, 0, 0, 0, 0, tag][..], &[0; 15]].concat();
    let mut piped = wav(format(1, 1, 16, &[]), &[0, 64]);
    piped[40..44].fill(255);
    let files = [
        wav(format(1, 1, 8, &[]), &[192]),
        wav(format(1, 1, 16, &[]), &[0, 64]),
        wav(format(1, 2, 16, &[]), &[0, 96, 0, 32]),
        wav(format(1, 1, 24, &[]), &[0, 0, 64]),
        wav(format(1, 1, 32, &[0, 0]), &[0, 0, 0, 64]),
        wav(format(3, 1, 32, &[]), &0.5_f32.to_le_bytes()),
        wav(format(3, 1, 64, &[]), &0.5_f64.to_le_bytes()),
        wav(format(0xfffe, 1, 32, &extensible(24, 1)), &[0, 0, 0, 64]),
        wav(format(0xfffe, 1, 32, &extensible(32, 3)), &0.5_f32.to_le_bytes()),
        wav([chunk(b"JUNK", &[0; 28]), format(1, 1, 16, &[]), chunk(b"LIST", b"odd")].concat(), &[0, 64]),
        piped,
    ];
    for (number, file) in files.into_iter().enumerate() {
        let pack = Pack::read(with_file("sounds/a.wav", file)).unwrap();
        assert_eq!((pack.sounds["a"].rate, &pack.sounds["a"].samples[..]), (8000, &[0.5][..]), "file {number}");
    }
}

#[test]
fn a_bad_sound_is_refused_with_the_cause() {
    let plain = || format(1, 1, 8, &[]);
    for (file, cause) in [
        (b"OggS".to_vec(), "not a WAV file"),
        (wav(plain(), &[0; 100])[..90].to_vec(), "cut short"),
        (wav(Vec::new(), &[0]), "no `fmt` chunk"),
        (wav(plain(), &[]), "no samples"),
        (wav(format(2, 1, 8, &[]), &[0]), "compressed"),
        (wav(format(1, 0, 8, &[]), &[0]), "no usable size"),
        (wav(format(3, 1, 32, &[]), &f32::NAN.to_le_bytes()), "not a number"),
        (wav(plain(), &vec![0; 31 * 8000]), "lasts 31.0 seconds, and the limit is 30"),
    ] {
        assert_refused(with_file("sounds/a.wav", file), "sounds/a.wav", cause);
    }
}
