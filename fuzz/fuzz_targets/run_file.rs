#![no_main]

use raydiff::internal::{Report, Run};

// A checkpoint that is accepted can be reported.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(run) = Run::parse(bytes) {
        assert!(Report::of(&run, None).json().starts_with('{'));
    }
});
