//! How far the random cases of the `legal` level reach, and what they cost a target.

use crate::*;

#[test]
fn an_adapter_is_asked_one_question_for_each_case() {
    let desk = Desk::new();
    desk.json(
        0,
        "fuzz --level legal --cases 300 --seed 1 -j 1 --log log -t 'pipe:fake_engine pipe'",
    );
    let log = desk.read("log");
    let questions = log.lines().filter(|line| line.contains("legal ") && line.contains('/'));
    assert_eq!(questions.count(), 300);
}

#[test]
fn beside_an_engine_an_adapter_skips_the_deep_cases() {
    let report = Desk::new().json(
        0,
        "fuzz --level legal --cases 100 --seed 1 -t 'pipe:fake_engine pipe' -t 'uci:raydiff serve'",
    );
    assert_eq!(report["targets"][0]["skipped"], 6);
    assert_eq!(report["targets"][1]["compared"], 100);
}

#[test]
fn under_fail_fast_an_engine_gets_no_case_after_its_first_wrong_one() {
    let target = "uci:raydiff serve -t mutant:right-survives-capture";
    let fuzz = format!("fuzz --cases 2000 --seed 1 -j 1 --fail-fast -t '{target}'");
    let report = Desk::new().json(1, &fuzz);
    let finding = &findings(&report)[0];
    assert_eq!(report["cases"], finding["first_case"]);
    assert_eq!(finding["diagnosis"], "castling-right-survives-rook-capture");
    assert!(!finding["needs"].as_array().unwrap().is_empty());
}

#[test]
fn pairs_are_stored_and_grow_with_the_cases() {
    let desk = Desk::new();
    let fuzz = "fuzz --level legal --seed 1 -t magic --cases";
    let early = desk.json(0, &format!("{fuzz} 100"))["pairs"].as_u64().unwrap();
    assert!(early > 1000, "{early}");
    assert_eq!(desk.json(0, "report raydiff-out")["pairs"], early);
    assert!(desk.json(0, &format!("{fuzz} 200"))["pairs"].as_u64().unwrap() > early);
}

/// With the first bug no capture ends a right, so the second shows only from depth 3 on.
#[test]
fn a_fault_of_unmake_that_needs_depth_3_is_found_in_a_short_run() {
    let report = Desk::new().json(
        1,
        "fuzz --level legal --cases 600 --seed 1 --ignore castling-right-survives-rook-capture \
         -t mutant:right-survives-capture+unmake-forgets-rights",
    );
    let of_unmake = findings(&report).iter().find(|it| it["diagnosis"] == "unmake-castling");
    assert_eq!(of_unmake.unwrap()["depth"], 3);
}
