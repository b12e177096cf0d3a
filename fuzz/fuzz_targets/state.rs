#![no_main]

use raydiff_core::questions::state::StateCase;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| raydiff_fuzz::compare::<StateCase>(bytes));
