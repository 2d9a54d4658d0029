//! What a pack may not exceed. Each is checked before the work that it bounds.

/// The newest pack format that this build reads.
pub const FORMAT: u32 = 1;

/// Of a zip, and again of all that is read from a zip or a folder.
pub const BYTES: usize = 32 << 20;
/// Files and folders, read or not.
pub const ENTRIES: usize = 10_000;
pub const PATH_BYTES: usize = 250;
/// Folders within folders.
pub const DEPTH: usize = 16;

/// In `nights`, and again in `extras`.
pub const NIGHTS: usize = 100;
/// The JSON of all the nights. The pack's definitions and included files count once for each night that has them.
pub const NIGHT_BYTES: usize = 16 << 20;
/// The same in JSON values, with the built-in definitions and all that `extends` copies.
pub const NIGHT_VALUES: usize = 1_000_000;
pub const NAME_CHARACTERS: usize = 100;

pub const PICTURES: usize = 1000;
pub const PICTURE_SIDE: u32 = 4096;
/// Of all the pictures.
pub const PIXELS: u64 = 32 << 20;

/// WAV files, and again recipes.
pub const SOUNDS: usize = 250;
pub const SOUND_SECONDS: u32 = 30;
pub const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// Of all the WAV files, and again of all the recipes, in which each tone counts for as long as it sounds.
pub const ALL_SOUND_SECONDS: u32 = 600;
pub const RECIPE_BYTES: usize = 256 << 10;
