//! Findings are grouped into causes, the same way however a campaign is run.

use crate::*;

const TWO_BUGS: &str = "--level legal --seed 1 --cases 600 \
     -t mutant:seventh-rank-pawn-harmless+en-passant-square-evades";

fn titles(report: &Value) -> Vec<&str> {
    let causes = report["causes"].as_array().unwrap();
    causes.iter().map(|cause| cause["title"].as_str().unwrap()).collect()
}

/// The fields of a report that come from experiments.
fn experiments(report: &Value) -> Vec<Value> {
    let fields =
        ["diagnosis", "fen", "cause", "tested", "needs", "contrasts", "any", "look", "claims"];
    let of = |finding: &Value| Value::from_iter(fields.map(|field| finding[field].clone()));
    findings(report).iter().map(of).chain([report["causes"].clone()]).collect()
}

#[test]
fn two_bugs_with_one_diagnosis_are_two_causes() {
    let report = Desk::new().json(1, &format!("fuzz {TWO_BUGS}"));
    let second = "a move leaves the king in check \
                  when the move is onto the en passant square and the attacker is a pawn";
    assert_eq!(titles(&report), ["an attack by a pawn is not seen", second]);
    let alike = findings(&report).iter().filter(|finding| finding["diagnosis"] == "check-ignored");
    let mut causes: Vec<u64> = alike.map(|finding| finding["cause"].as_u64().unwrap()).collect();
    causes.sort();
    assert_eq!(causes, [1, 2]);
}

#[test]
fn a_move_that_is_not_played_because_it_is_not_listed_is_no_second_cause() {
    let engine =
        "fake_engine_with_bugs plays-only-listed-moves,shows-fen mutant:pinned-en-passant-refused";
    let command = format!("fuzz --level legal,state --cases 3500 --seed 1 -t 'engine:{engine}'");
    let report = Desk::new().json(1, &command);
    let is_of_fen = |finding: &Value| finding["ask"] == "fen";
    assert!(findings(&report).iter().any(is_of_fen), "{report}");
    assert_eq!(titles(&report).len(), 1, "{:?}", titles(&report));
}

#[test]
fn causes_do_not_depend_on_the_workers_and_are_kept_with_the_run() {
    let desk = Desk::new();
    let alone = desk.json(1, &format!("fuzz {TWO_BUGS} --jobs 1 --out one"));
    let together = desk.json(1, &format!("fuzz {TWO_BUGS} --jobs 4 --out four"));
    assert_eq!(experiments(&alone), experiments(&together));
    assert_eq!(experiments(&alone), experiments(&desk.json(1, "report four")));
}

#[test]
fn merged_shards_give_the_causes_of_the_whole_campaign() {
    let desk = Desk::new();
    let fuzz = "fuzz --level legal --seed 1 --cases 5200 -t mutant:seventh-rank-pawn-harmless";
    for shard in ["1/2", "2/2"] {
        desk.json(1, &format!("{fuzz} --shard {shard} --out shards"));
    }
    let report = desk.json(1, "report shards");
    assert_eq!(titles(&report), ["an attack by a pawn is not seen"]);
    assert!(findings(&report).len() > 1, "{report}");
}

#[test]
fn every_output_goes_by_cause() {
    let desk = Desk::new();
    let all = findings(&desk.json(1, &format!("fuzz {TWO_BUGS} --out out"))).len();
    let boards =
        |arguments: &str| desk.run(arguments).exits(1).stdout.matches("\n  replay ").count();
    assert_eq!(boards("report out"), 2);
    assert_eq!(boards("report out --all-findings"), all);

    let ran = Ran::of(
        desk.command("report out --junit j.xml --html r.html").env("GITHUB_ACTIONS", "true"),
    )
    .exits(1);
    assert!(ran.stdout.contains(&format!("✗ 2 causes, in {all} findings")), "{}", ran.stdout);
    assert!(ran.stdout.contains("correct on this board"), "{}", ran.stdout);
    assert_eq!(ran.stdout.matches("::error title=").count(), 2);
    assert_eq!(desk.read("j.xml").matches("<failure").count(), 2);
    assert_eq!(desk.read("r.html").matches("<h2>Cause ").count(), 2);
}

#[test]
fn four_bugs_fit_in_about_a_hundred_lines() {
    let bugs = "kings-touch+knight-wraps+reads-only-queens+attacked-b-file-forbids-castling";
    let fuzz = format!("fuzz --level legal --seed 1 --cases 600 -t mutant:{bugs}");
    let ran = Desk::new().run(&fuzz).exits(1);
    assert!(ran.stdout.contains("✗ 4 causes"), "{}", ran.stdout);
    assert!(ran.stdout.lines().count() <= 115, "{}", ran.stdout);
}
