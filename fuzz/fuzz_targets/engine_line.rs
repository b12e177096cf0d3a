#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| {
    let _ = raydiff::internal::read_engine_line(line);
});
