//! What the fuzz targets of the levels share. This crate is internal to raydiff.

use std::sync::{LazyLock, OnceLock};

use libfuzzer_sys::{fuzz_mutator, fuzzer_mutate};
use raydiff_cases::{
    connection::ask_one,
    registry::{Level, Registered},
    with_case,
};
use raydiff_connect::Builtin;
use raydiff_corpus::{artifact, mutator::Mutator};
use raydiff_question::{oracle::Oracle, source::Domain};

/// The level of this fuzz target. libFuzzer runs an empty input before the first mutation.
static LEVEL: OnceLock<Level> = OnceLock::new();

/// Our real generators, or the one built-in target that `RAYDIFF_TARGET` names.
static TARGETS: LazyLock<Vec<Builtin>> = LazyLock::new(|| match std::env::var("RAYDIFF_TARGET") {
    Ok(name) => vec![Builtin::named(&name).unwrap_or_else(|error| {
        eprintln!("RAYDIFF_TARGET: {error}");
        std::process::exit(2)
    })],
    Err(_) => Builtin::all().filter(|builtin| !builtin.is_planted()).collect(),
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let Some(&level) = LEVEL.get() else { return fuzzer_mutate(buffer, size, max_size) };
    let domains = [false, true].map(|chess960| (level, Domain::full(chess960)));
    Mutator { domains: &domains, mutate_bytes: fuzzer_mutate }.mutate(buffer, size, max_size, seed)
});

/// Aborts on a disagreement. Shrinking and explaining are left to `raydiff replay`.
pub fn compare(level: Level, bytes: &[u8]) {
    LEVEL.get_or_init(|| level);
    for case in artifact::read(bytes, &[level]).unwrap_or_default() {
        with_case!(&case, case => compare_case(case));
    }
}

fn compare_case<Q: Registered>(case: &Q) {
    let right = case.right(Oracle::Naive);
    for mut target in TARGETS.iter().copied().filter(|target| target.levels().contains(&Q::LEVEL)) {
        let reply = ask_one(&mut target, case);
        let agrees = matches!(reply, Ok(Ok(got)) if case.agrees(&got, &right));
        assert!(
            agrees,
            "wrong on {}\nexplain it: raydiff replay ARTIFACT -t {}",
            case.request(),
            target.name()
        );
    }
}
