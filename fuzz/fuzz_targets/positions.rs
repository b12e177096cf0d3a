#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = raydiff_import::read_positions(bytes, Default::default(), &mut |entry| {
        let line = entry.map_or_else(|unusable| unusable.line, |entry| entry.line);
        assert!((1..=bytes.len() as u64 + 1).contains(&line));
        std::ops::ControlFlow::Continue(())
    });
});
