#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(source) = raydiff_files::read_source(text) {
        assert!(!source.large_tables.is_empty());
        for table in source.width_tables {
            assert!(table.numbers.iter().all(|bits| (1..64).contains(bits)));
        }
    }
});
