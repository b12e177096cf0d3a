//! What the fuzz targets of the three levels share. This crate is internal to raydiff.

use std::sync::LazyLock;

use raydiff::internal::{Builtin, Level, Oracle, Standing, ask, catalogue, decode};

/// Our real generators, or the one built-in target that `RAYDIFF_TARGET` names.
static TARGETS: LazyLock<Vec<Builtin>> = LazyLock::new(|| match std::env::var("RAYDIFF_TARGET") {
    Ok(name) => vec![Builtin::named(&name).unwrap_or_else(|error| {
        eprintln!("RAYDIFF_TARGET: {error}");
        std::process::exit(2)
    })],
    Err(_) => {
        catalogue().filter(|builtin| builtin.subject().standing != Standing::Planted).collect()
    }
});

/// Aborts on a disagreement. Shrinking and explaining are left to `raydiff replay`, because under
/// libFuzzer a panic cannot be caught.
pub fn compare(level: Level, bytes: &[u8]) {
    let Some(case) = decode(level, bytes) else { return };
    let right = Oracle::Naive.answer(&case);
    for mut target in TARGETS.iter().copied().filter(|target| target.levels().contains(&level)) {
        let agrees = ask(&mut target, &case).is_ok_and(|got| got.agrees(&right));
        assert!(
            agrees,
            "wrong on {case:?}\nexplain it: raydiff replay ARTIFACT -t {}",
            target.name()
        );
    }
}
