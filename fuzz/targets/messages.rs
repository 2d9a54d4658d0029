#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| graveyard_shift::fuzzing::messages(bytes));
