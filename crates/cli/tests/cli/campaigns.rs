//! Campaigns are repeatable, survive their process, and add up over shards.

use std::{process::Child, thread::sleep, time::Duration};

use crate::*;

const CAMPAIGN: &str = "fuzz --seed 5 --cases 6000 -t mutant:kings-touch -t mutant:mask-too-short";

pub fn start(desk: &Desk, arguments: &str) -> Child {
    // A shell's background job ignores these signals, and raydiff would inherit that. A signal that
    // we handle is back at its default in a child, and this handler does what the default does.
    #[cfg(unix)]
    for number in [signal_hook::consts::SIGINT, signal_hook::consts::SIGQUIT] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(number, always).unwrap();
    }
    desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    assert!(
        (0..1200).any(|_| holds() || (sleep(Duration::from_millis(50)), false).1),
        "it never came true"
    );
}

#[cfg(unix)]
pub fn has_counted(desk: &Desk) -> bool {
    desk.run("report").status <= 1
}

#[cfg(unix)]
pub fn signal(desk: &Desk, child: &Child, name: &str) {
    desk.shell(&format!("kill -{name} {}", child.id())).exits(0);
}

#[test]
fn jobs_shards_and_kills_change_nothing() {
    let whole = essence(&Desk::new().json(1, &format!("{CAMPAIGN} --jobs 1")));
    assert_eq!(whole[1], 24_000);
    assert_eq!(essence(&Desk::new().json(1, &format!("{CAMPAIGN} --jobs 2"))), whole);

    let desk = Desk::new();
    for shard in 1..=3 {
        desk.run(&format!("{CAMPAIGN} --shard {shard}/3 --out machine-{shard}")).exits(1);
    }
    assert_eq!(essence(&desk.json(1, "report machine-1 machine-2 machine-3")), whole);

    let desk = Desk::new();
    for millis in [5, 30, 90, 150, 250, 400, 650] {
        let mut child = start(&desk, &format!("{CAMPAIGN} --resume"));
        sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();
        // It has findings, or no run yet, or no verdict.
        assert!([1, 2, 3].contains(&desk.run("report").status));
    }
    assert_eq!(essence(&desk.json(1, &format!("{CAMPAIGN} --resume"))), whole);
    assert_eq!(
        essence(&desk.json(1, &format!("{CAMPAIGN} --resume"))),
        whole,
        "a finished run is reported"
    );
}

#[cfg(unix)]
#[test]
fn a_resumed_run_asks_only_the_cases_that_were_left() {
    let desk = Desk::new();
    let fuzz = "fuzz --level legal --cases 500 --seed 1 --jobs 1 --resume -t 'uci:fake_engine berserk magic slow'";
    let mut child = start(&desk, fuzz);
    eventually(|| has_counted(&desk));
    child.kill().unwrap();
    child.wait().unwrap();
    let killed: Value = serde_json::from_str(&desk.run("report --format json").stdout).unwrap();
    let left = 500 - killed["cases"].as_u64().unwrap() as usize;
    assert!((1..500).contains(&left), "{killed}");

    let perfts = |log: &str| desk.read(log).matches("> go perft").count();
    assert_eq!(desk.json(0, &format!("{fuzz} --log resumed"))["cases"], 500);
    assert_eq!(desk.list("raydiff-out/runs").len(), 1);
    desk.run(&format!("{fuzz} --log whole --out other")).exits(0);
    assert_eq!(perfts("whole") - perfts("resumed"), 500 - left);
}

#[test]
fn report_notices_a_missing_and_a_repeated_shard() {
    let desk = Desk::new();
    for shard in [1, 1, 3] {
        desk.run(&format!("fuzz --seed 1 --cases 30 --shard {shard}/3")).exits(0);
    }
    desk.run("report")
        .exits(3)
        .says("missing 1 shard: 2/3")
        .says("shard 1/3 of seed 1 is repeated")
        .says("80 cases");
    desk.run("fuzz --shard 1/2").exits(2).says("--seed");
    desk.run("fuzz --seed 1 --shard 0/2").exits(2).says("K from 1");
}

#[cfg(unix)]
#[test]
fn signals_save_the_run_and_a_hang_up_does_not_stop_it() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        let (desk, fuzz) =
            (Desk::new(), "fuzz --time 1h --format json -t 'uci:fake_engine berserk'");
        let child = start(&desk, &format!("{fuzz} --log talk"));
        eventually(|| has_counted(&desk));
        signal(&desk, &child, "HUP");
        desk.run(&format!("{fuzz} --resume")).exits(2).says("still going");
        desk.run("report").exits(0).says("still running");
        signal(&desk, &child, name);
        let ran = Ran::from(child.wait_with_output().unwrap())
            .exits(status)
            .says(r#""verdict":"interrupted""#)
            .says(r#""findings":[]"#);
        assert_eq!(
            desk.json(0, "report")["cases"],
            serde_json::from_str::<Value>(&ran.stdout).unwrap()["cases"]
        );
        for line in desk.read("talk").lines().filter(|line| line.contains("] $ ")) {
            let id = line[1..].split(']').next().unwrap();
            desk.shell(&format!("kill -0 {id}")).exits(1);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_run_and_loses_nothing() {
    let (desk, fuzz) =
        (Desk::new(), "fuzz --seed 2 --cases 3000 -t mutant:pinned-knight-moves --resume");
    desk.shell(&format!("ulimit -f 2; raydiff {fuzz}")).says("cannot write");
    assert_eq!(essence(&desk.json(1, fuzz)), essence(&Desk::new().json(1, fuzz)));
    assert_eq!(desk.list("raydiff-out/runs").len(), 1);
}

#[test]
fn resuming_another_campaign_is_explained() {
    let desk = Desk::new();
    desk.run("fuzz --cases 10 --seed 1 --level attacks").exits(0);
    desk.run("fuzz --cases 10 --resume -t magic --level attacks")
        .exits(2)
        .says("--target was naive kindergarten magic and is now magic");
    desk.run("fuzz --cases 10 --resume").exits(2).says("--level was attacks and is now not given");
    desk.run("fuzz --cases 11 --resume --level attacks").exits(2).says("--cases was 10");
    assert_eq!(desk.json(0, "fuzz --resume --level attacks")["seed"], 1);

    let state = desk.list("raydiff-out/runs")[0].join("run.json");
    let text = fs::read_to_string(&state).unwrap();
    fs::write(&state, text.replace(r#""format":1"#, r#""format":2"#)).unwrap();
    desk.run("fuzz --resume --level attacks").exits(2).says("format 2 is from a newer raydiff");
    desk.run("report").exits(2).says("format 2 is from a newer raydiff");
    fs::write(&state, &text[..50]).unwrap();
    desk.run("report").exits(2).says("run.json: the run is damaged");
}

/// For `pinned-piece-frozen`, which needs the kings, a pin and at most one piece more.
fn assert_all_shrunk(desk: &Desk) {
    let files = desk.list("raydiff-out/cases");
    assert!(!files.is_empty());
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let fen = text.lines().find_map(|line| line.strip_prefix("fen = ")).unwrap();
        let pieces = fen.split(' ').next().unwrap().matches(char::is_alphabetic).count();
        assert!(pieces <= 5 && !file.to_string_lossy().contains("unshrunk"), "{file:?}\n{text}");
    }
    let report = desk.json(1, "report");
    assert!(findings(&report).iter().all(|finding| finding["shrunk"] == true), "{report}");
}

#[test]
fn a_second_run_keeps_the_first_ones_findings() {
    let desk = Desk::new();
    let first = desk.json(1, "fuzz --cases 300 --seed 1 -t mutant:pinned-piece-frozen");
    desk.json(1, "fuzz --cases 300 --seed 2 -t mutant:pinned-piece-frozen --fail-fast");
    assert!(desk.path(first["findings"][0]["file"].as_str().unwrap()).exists());
    assert_eq!(desk.list("raydiff-out/runs").len(), 2);
    assert_eq!(diagnoses(&desk.json(1, "report")), ["pinned-move-missing"]);
    assert_all_shrunk(&desk);
}

#[test]
fn failing_fast_fails_on_every_seed_and_leaves_no_case_half_examined() {
    let desk = Desk::new();
    for seed in 1..=10 {
        let run = format!("fuzz --seed {seed} --jobs 4 -t mutant:pinned-piece-frozen --fail-fast");
        desk.run(&run).exits(1);
    }
    assert_all_shrunk(&desk);
}

#[test]
fn what_format_1_stored_still_opens() {
    let (desk, stored) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1"));
    desk.write("old/runs/one/run.json", fs::read(stored.join("run.json")).unwrap());
    let report = desk.json(1, "report old");
    assert_eq!(
        (diagnoses(&report), &report["cases"]),
        (vec!["castling-right-lost", "mask-too-short"], &900.into())
    );
    // Situations are stored by number, so a catalogue that moves one needs a migration.
    let families = report["situations"].as_array().unwrap();
    let tried: Vec<_> = families.iter().map(|family| family["tried"].as_u64().unwrap()).collect();
    assert_eq!(tried, [2032, 295, 155, 277, 128, 658, 158, 296, 306, 567, 365]);
    assert_eq!(desk.json(0, &format!("replay '{}'", stored.display()))["cases"], 3);
}
