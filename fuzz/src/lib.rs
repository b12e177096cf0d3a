//! What the fuzz targets of the levels share. This crate is internal to raydiff.

use std::sync::LazyLock;

use raydiff_core::{connection::ask_one, oracle::Oracle, questions::Registered};
use raydiff_engines::Builtin;

/// Our real generators, or the one built-in target that `RAYDIFF_TARGET` names.
static TARGETS: LazyLock<Vec<Builtin>> = LazyLock::new(|| match std::env::var("RAYDIFF_TARGET") {
    Ok(name) => vec![Builtin::named(&name).unwrap_or_else(|error| {
        eprintln!("RAYDIFF_TARGET: {error}");
        std::process::exit(2)
    })],
    Err(_) => Builtin::all().filter(|builtin| !builtin.is_planted()).collect(),
});

/// Aborts on a disagreement. Shrinking and explaining are left to `raydiff replay`, because under
/// libFuzzer a panic cannot be caught.
pub fn compare<Q: Registered>(bytes: &[u8]) {
    let Some(case) = Q::from_bytes(bytes) else { return };
    let right = case.right(Oracle::Naive);
    for mut target in TARGETS.iter().copied().filter(|target| target.levels().contains(&Q::LEVEL)) {
        let reply = ask_one(&mut target, &case);
        let agrees = matches!(reply, Ok(Ok(got)) if case.agrees(&got, &right));
        assert!(
            agrees,
            "wrong on {case:?}\nexplain it: raydiff replay ARTIFACT -t {}",
            target.name()
        );
    }
}
