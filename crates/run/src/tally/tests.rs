use raydiff_cases::{diagnosed::DiagnosedCase, registry::Level};
use raydiff_question::{
    diagnosis::{
        Diagnosis,
        Diagnosis::{CheckIgnored, Pinned, Unexplained},
    },
    signature::Signature,
};

use super::{
    counts::{Claim, Key, Tally},
    samples::{diagnosed, key, saved},
};

fn add(tally: &mut Tally, key: Key, number: u64, diagnosed: DiagnosedCase) {
    tally.count(key, true);
    tally.save(key, [saved(number, diagnosed)]);
}

fn unexamined(cases: &[(u32, u64)]) -> Tally {
    let mut tally = Tally::default();
    for &(signature, number) in cases {
        add(&mut tally, key(signature), number, diagnosed(Unexplained, 5, false));
    }
    tally
}

fn numbers(tally: &Tally, key: Key) -> Vec<u64> {
    tally.entries[&key].saved.iter().map(|saved| saved.number).collect()
}

fn findings(tally: &Tally) -> Vec<(Diagnosis, u64, u64, u64)> {
    let groups = tally.groups().into_iter();
    groups.map(|it| (it.best.diagnosed.diagnosis, it.best.number, it.first, it.count)).collect()
}

#[test]
fn the_two_lowest_cases_are_kept_in_whatever_order_tallies_merge() {
    let mut one = unexamined(&[(7, 9), (7, 4)]);
    one.count(key(7), false);
    let other = unexamined(&[(7, 6), (7, 20), (7, 30)]);
    for (mut whole, more) in [(one.clone(), other.clone()), (other, one)] {
        whole.merge(more);
        let entry = &whole.entries[&key(7)];
        assert_eq!((entry.cases, entry.cases_as_lowest), (6, 5));
        assert_eq!(numbers(&whole, key(7)), [4, 6]);
    }
}

#[test]
fn a_case_is_wanted_only_if_it_would_be_kept() {
    let tally = unexamined(&[(7, 4), (7, 9), (8, 4), (Signature::HANG.0, 4)]);
    assert!(tally.would_save(key(7), 8));
    assert!(!tally.would_save(key(7), 9) && !tally.would_save(key(7), 10));
    assert!(tally.would_save(key(8), 100) && tally.would_save(key(9), 100));
    assert!(!tally.would_save(key(Signature::HANG.0), 5));
}

#[test]
fn firsts_are_examined_before_seconds_and_a_hang_last_among_them() {
    let mut tally = unexamined(&[(Signature::HANG.0, 0), (7, 1), (7, 2), (8, 3)]);
    add(&mut tally, key(9), 4, diagnosed(Pinned, 1, true));
    let mut claimed = |claim| {
        std::iter::from_fn(|| tally.claim(claim)).take(9).map(|it| it.1.number).collect::<Vec<_>>()
    };
    assert_eq!(claimed(Claim::FirstsOnly), [1, 3, 0]);
    assert_eq!(claimed(Claim::Any), [2]);
}

#[test]
fn a_result_goes_to_its_own_case_if_that_is_still_kept() {
    let mut tally = unexamined(&[(7, 1), (7, 2), (8, 3)]);
    tally.record_result(key(7), 5, diagnosed(CheckIgnored, 1, true));
    tally.record_result(key(7), 2, diagnosed(Pinned, 1, true));
    assert_eq!(findings(&tally), [(Pinned, 2, 2, 2), (Unexplained, 3, 3, 1)]);
    assert!(tally.entries[&key(7)].saved[1].conversation.is_none());
    tally.drop_unexamined();
    assert_eq!(findings(&tally), [(Pinned, 2, 2, 2)]);
}

#[test]
fn only_the_best_case_of_a_diagnosis_would_be_reported() {
    let mut tally = Tally::default();
    add(&mut tally, key(7), 5, diagnosed(Pinned, 2, true));
    assert!(tally.would_report(0, 5, &diagnosed(Pinned, 2, true)), "itself");
    assert!(tally.would_report(0, 4, &diagnosed(Pinned, 2, true)), "an earlier one");
    assert!(!tally.would_report(0, 6, &diagnosed(Pinned, 2, true)), "a later one");
    assert!(tally.would_report(0, 6, &diagnosed(Pinned, 1, true)), "a smaller one");
    assert!(!tally.would_report(0, 4, &diagnosed(Pinned, 1, false)), "an unshrunk one");
    assert!(tally.would_report(0, 6, &diagnosed(CheckIgnored, 3, true)), "another diagnosis");
    assert!(tally.would_report(1, 6, &diagnosed(Pinned, 3, true)), "another target");
}

#[test]
fn a_second_diagnosis_of_a_signature_is_a_finding_of_one_case() {
    let mut tally = Tally::default();
    add(&mut tally, key(7), 1, diagnosed(Pinned, 1, true));
    add(&mut tally, key(7), 2, diagnosed(CheckIgnored, 1, true));
    (0..8).for_each(|_| tally.count(key(7), false));
    assert_eq!(findings(&tally), [(CheckIgnored, 2, 2, 1), (Pinned, 1, 1, 9)]);
}

#[test]
fn signatures_of_one_diagnosis_count_a_shared_case_once_and_levels_add_up() {
    let mut tally = Tally::default();
    add(&mut tally, key(7), 3, diagnosed(Pinned, 2, true));
    add(&mut tally, key(7), 5, diagnosed(Pinned, 2, true));
    tally.count(key(8), false);
    add(&mut tally, key(8), 8, diagnosed(Pinned, 1, true));
    assert_eq!(findings(&tally), [(Pinned, 8, 3, 3)]);
    add(&mut tally, Key { level: Level::Slides, ..key(7) }, 0, diagnosed(Pinned, 3, true));
    assert_eq!(findings(&tally), [(Pinned, 8, 3, 4)]);
}

#[test]
fn a_finding_says_how_many_of_its_cases_were_examined() {
    let mut tally = unexamined(&[(7, 1), (7, 2), (7, 3), (7, 4)]);
    assert_eq!(tally.groups()[0].examined, 0);
    tally.record_result(key(7), 1, diagnosed(Pinned, 1, true));
    assert_eq!(tally.groups()[0].examined, 1);
    for (more, examined) in [(1, 1), (2, 3), (9, 4)] {
        let mut round = Tally::default();
        (0..more).for_each(|_| round.count_examined(key(7)));
        tally.merge(round);
        assert_eq!(tally.groups()[0].examined, examined);
    }
}
