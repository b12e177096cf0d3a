#![no_main]

use raydiff_cases::registry::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| raydiff_fuzz::compare(Level::Legal, bytes));
