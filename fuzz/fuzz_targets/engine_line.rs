#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| {
    let _ = raydiff_connect::read_engine_line(line);
});
