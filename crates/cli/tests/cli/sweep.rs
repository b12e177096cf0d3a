//! The sweep of slider tables, for targets that answer only about positions.

#[cfg(unix)]
use crate::campaigns::{eventually, signal, start};
use crate::*;

/// The bishop's table is small: 5,248 entries, in 7,872 positions.
const BISHOP: &str = "--level attacks --piece bishop";
const ENGINE: &str = "-t 'uci:fake_engine berserk'";

#[test]
fn a_right_engine_shows_every_entry_by_its_moves_or_by_its_totals() {
    let desk = Desk::new();
    for (target, totals_only) in [(ENGINE, false), ("-t counting", true)] {
        let report = desk.json(0, &format!("check {BISHOP} --cases 100 {target}"));
        assert_eq!(report["levels"], serde_json::json!({ "attacks": 7972 }));
        assert_eq!(report["sweeps"][0]["entries_shown"], 5248);
        assert_eq!(report["sweeps"][0]["totals_only"], totals_only);
    }
    desk.run("report").says("slider tables: all 5,248 entries");
}

#[test]
fn a_colliding_magic_is_one_cause_on_its_square_and_can_be_replayed() {
    let desk = Desk::new();
    let target = "-t 'uci:fake_engine berserk mutant:colliding-magic'";
    let report = desk.json(1, &format!("fuzz --level attacks --cases 20000 --seed 1 {target}"));
    let causes = report["causes"].as_array().unwrap();
    assert_eq!(causes.len(), 1, "{report}");
    assert_eq!(causes[0]["title"], "the table of the rook on e4 gives a wrong answer");
    desk.run("report").exits(1).says("It is the answer for");
    desk.run(&format!("replay raydiff-out/cases {target}")).exits(1).says("the rook on e4");
}

#[test]
fn another_bug_keeps_its_name_and_the_entries_that_it_hides_are_not_counted() {
    let desk = Desk::new();
    let check = format!("check {BISHOP} --cases 1 -t mutant:kings-touch");
    assert_eq!(diagnoses(&desk.json(1, &check)), ["king-moves-into-check"]);
    let waived = desk.json(0, &format!("{check} --ignore king-moves-into-check"));
    assert!(waived["sweeps"][0]["entries_shown"].as_u64().unwrap() < 5248, "{waived}");
}

#[test]
fn shards_add_up_to_the_whole_sweep() {
    let desk = Desk::new();
    let fuzz = format!("fuzz {BISHOP} --cases 7872 --seed 1 -t counting");
    for shard in 1..=3 {
        let part = desk.json(0, &format!("{fuzz} --shard {shard}/3"));
        assert_eq!(part["sweeps"][0]["entries_shown"], 0);
    }
    assert_eq!(desk.json(0, "report")["sweeps"][0]["entries_shown"], 5248);
}

/// How many positions of the sweep were answered correctly so far.
#[cfg(unix)]
fn positions_right(desk: &Desk) -> u64 {
    let report: Value = serde_json::from_str(&desk.run("report --format json").stdout).unwrap();
    report["sweeps"][0]["positions_right"].as_u64().unwrap_or(0)
}

#[cfg(unix)]
#[test]
fn a_timed_campaign_takes_the_sweep_in_and_resumes_it() {
    let desk = Desk::new();
    let fuzz = format!("fuzz --time 1h --piece bishop --jobs 1 --resume {ENGINE}");
    for wanted in [1, 7872] {
        let mut child = start(&desk, &fuzz);
        eventually(|| {
            let report = desk.run("report");
            report.status == 0 && report.stdout.contains("still running")
        });
        eventually(|| positions_right(&desk) >= wanted);
        signal(&desk, &child, "TERM");
        child.wait().unwrap();
    }
    let report = desk.json(0, "report");
    assert_eq!(report["levels"]["attacks"], 7872);
    assert_eq!(report["sweeps"][0]["entries_shown"], 5248);
}

#[test]
fn the_gate_sweeps_the_whole_table_unless_it_has_a_number_of_cases() {
    let check = format!("check --piece bishop --no-chess960 {ENGINE}");
    assert_eq!(Desk::new().json(0, &check)["sweeps"][0]["entries_shown"], 5248);
    assert_eq!(Desk::new().json(0, &format!("{check} --cases 20"))["levels"]["attacks"], 20);
}
