#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(numbers) = raydiff::internal::numbers(text) {
        assert!(matches!(numbers.len(), 64 | 128));
    }
});
