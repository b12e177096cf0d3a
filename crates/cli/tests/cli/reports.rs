//! JSON, HTML and JUnit reports, and the escaping of a target's text in them.

use crate::*;

#[test]
fn json_has_the_promised_fields() {
    let report = Desk::new().json(
        1,
        "debug '7k/8/8/r2Pp2K/8/8/8/8 w - e6 0 1' --depth 1 -t mutant:en-passant-rank-pin",
    );
    let promised = serde_json::json!({
        "target": "mutant:en-passant-rank-pin", "level": "legal", "kind": "mismatch",
        "diagnosis": "en-passant-exposes-king", "chess960": false, "fen": "7k/8/8/r2Pp2K/8/8/8/8 w - e6 0 1",
        "moves": [], "square": null, "depth": 1, "missing": [], "extra": ["d5e6"], "duplicated": [],
        "first_case": 1, "count": 1,
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(report["findings"][0].get(field), Some(value), "{field}");
    }
    assert_eq!(
        (&report["format"], &report["verdict"], &report["cases"]),
        (&1.into(), &"disagree".into(), &1.into())
    );
}

#[cfg(unix)]
#[test]
fn a_hostile_name_and_output_stay_text_everywhere() {
    let (desk, target) =
        (Desk::new(), "uci:fake_engine berserk magic crashes \"<script>'$(touch pwned)\x1b[2J\"");
    let mut command = desk.command("fuzz --cases 60 --seed 1 --html page.html --junit junit.xml");
    command
        .args(["-t", target])
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "summary.md");
    let ran = Ran::of(&mut command)
        .exits(1)
        .says("::error title=crash-with-promotion::")
        .says("| ::error::boom");
    let (page, junit, summary) =
        (desk.read("page.html"), desk.read("junit.xml"), desk.read("summary.md"));
    for text in [&ran.stdout, &ran.stderr, &page, &junit, &summary] {
        assert!(!text.contains('\x1b') && text.contains(r"\u{1b}[2J"), "{text}");
    }
    assert!(!page.contains("<script") && !junit.contains("<script") && junit.contains("<failure"));
    assert!(summary.lines().skip(1).all(|line| line.is_empty() || line.starts_with("    ")));
    assert_eq!(ran.stdout.lines().filter(|line| line.trim_start().starts_with("::")).count(), 1);

    let replay = ran.stdout.lines().find_map(|line| line.strip_prefix("  replay  ")).unwrap();
    let again: Value =
        serde_json::from_str(&desk.shell(&format!("{replay} --format json")).exits(1).stdout)
            .unwrap();
    assert_eq!(again["findings"][0]["target"], target);
    assert!(!desk.path("pwned").exists());
}

#[test]
fn the_page_stands_alone_and_shows_the_campaign() {
    let desk = Desk::new();
    desk.run("fuzz --level legal --cases 100 --seed 1 -t mutant:pinned-piece-frozen").exits(1);
    desk.run("report --html page.html").exits(1);
    let page = desk.read("page.html");
    for part in [
        "pinned-move-missing",
        "Before shrinking",
        r#"<line class="missing""#,
        "raydiff replay",
        "Over time",
        "to move: ",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(page.contains("\nshrunk from "), "the remark has a line of its own");
    assert!(page.find(r#"id="cause-1""#).unwrap() < page.find("<h2>The run</h2>").unwrap());
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("src="));
}

#[test]
fn junit_passes_only_what_was_compared() {
    let desk = Desk::new();
    desk.run("fuzz --cases 10 --junit out/good.xml").exits(0);
    assert!(desk.read("out/good.xml").contains(r#"tests="3" skipped="0" failures="0" errors="0""#));
    desk.run("check -t uci:./missing --junit bad.xml").exits(3);
    assert!(desk.read("bad.xml").contains(r#"tests="1" skipped="0" failures="0" errors="1""#));
}

#[test]
fn a_finding_added_to_the_corpus_is_guarded_by_check() {
    let (desk, check) = (Desk::new(), "check --cases 1 -t mutant:960-rook-shields-king");
    desk.run(check).exits(0);
    desk.run("debug '4k3/8/8/8/8/8/8/rRK5 w B' --depth 1 -t mutant:960-rook-shields-king").exits(1);
    desk.run("corpus add raydiff-out/cases").exits(0).says("added corpus");
    desk.run("corpus add raydiff-out/cases").exits(0).says("already there");
    desk.run(check).exits(1).says("castling-exposes-king").says("from    corpus");
}

#[test]
fn colour_follows_the_usual_variables() {
    let desk = Desk::new();
    let is_colored = |variables: &[&str]| {
        Ran::of(desk.command("fuzz --cases 1").envs(variables.iter().map(|name| (name, "1"))))
            .stdout
            .contains('\x1b')
    };
    assert!(
        is_colored(&["CLICOLOR_FORCE"])
            && !is_colored(&[])
            && !is_colored(&["CLICOLOR_FORCE", "NO_COLOR"])
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    for (arguments, status) in [
        ("targets", 0),
        ("completions bash", 0),
        ("fuzz --level attacks --cases 300 --seed 1 -t mutant:rook-wraps", 1),
    ] {
        let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
        drop(reader);
        let ran = Ran::of(desk.command(arguments).stdout(writer)).exits(status);
        assert!(!ran.stderr.contains("panic") && !ran.stderr.contains("error"), "{}", ran.stderr);
    }
}

#[test]
fn two_findings_with_one_diagnosis_have_their_own_names_in_junit() {
    let desk = Desk::new();
    let bugs = "mutant:seventh-rank-pawn-harmless+en-passant-square-evades";
    let fuzz = "fuzz --level legal --seed 1 --cases 600 --ignore check-ignored --junit j.xml";
    desk.run(&format!("{fuzz} -t {bugs}")).exits(1);
    let junit = desk.read("j.xml");
    for name in ["check-ignored", "check-ignored (2)"] {
        assert_eq!(junit.matches(&format!("<testcase name=\"{name}\"")).count(), 1, "{junit}");
    }
}

#[test]
fn the_annotations_start_with_the_first_cause_of_each_target() {
    let targets = "-t mutant:kings-touch+pinned-piece-frozen -t mutant:castles-out-of-check";
    let desk = Desk::new();
    let mut command = desk.command(&format!("fuzz --level legal --seed 1 --cases 300 {targets}"));
    let ran = Ran::of(command.env("GITHUB_ACTIONS", "true")).exits(1);
    let annotations: Vec<&str> =
        ran.stdout.lines().filter(|it| it.starts_with("::error")).collect();
    assert!(annotations.len() > 2, "{annotations:?}");
    assert!(annotations[1].contains("mutant:castles-out-of-check"), "{annotations:?}");
}
