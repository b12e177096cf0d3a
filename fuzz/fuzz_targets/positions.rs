#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = raydiff::internal::read_positions(bytes, None, &mut |entry| {
        let line = entry.map_or_else(|(line, _)| line, |entry| entry.line);
        assert!((1..=bytes.len() as u64 + 1).contains(&line));
        Ok(())
    });
});
