#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for extension in ["", "lua"] {
        let Ok(source) = raydiff_magics::read_source(text, extension) else {
            continue;
        };
        assert!(!source.large_tables.is_empty());
        for table in source.width_tables {
            assert!(table.bits.iter().all(|bits| (1..64).contains(bits)));
        }
    }
});
