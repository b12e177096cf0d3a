#![no_main]

use raydiff_report::outcome::Report;

// A checkpoint that is accepted can be reported.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(run) = raydiff_store::format_1::from_bytes(bytes) {
        assert!(Report::of(&run).json().starts_with('{'));
    }
});
