//! libFuzzer's artifacts, under `replay` and `corpus add`.

use crate::*;

/// Artifacts that libFuzzer saved with the fuzz targets of earlier releases. Each has its mutant,
/// and the parts of the case that the old target printed as it failed.
const RELEASED: [(&str, &str, &[&str]); 9] = [
    (
        "059cddc/artifacts/attacks/crash-0628bfc44be200de1b543eeefd2e8726d7f0533d",
        "ignores-blockers",
        &["/pppppppp/Bnnnnnnn\"", "square = \"a1\""],
    ),
    (
        "059cddc/artifacts/slides/crash-9a3ed638ca2ccbb9155967b481699d751d2e084a",
        "captures-own-piece",
        &["\"5b1r/8/8/8/8/8/8/8\"", "square = \"h8\""],
    ),
    (
        "059cddc/artifacts/legal/crash-9637593efe409bc33253881b4714b526b4e2a4ce",
        "king-shields-itself",
        &["6k1/3P4/8/8/8/8/8/6K1 w - - 0 1", "[d7d8r g8g7 d8b8 g7f6]", "depth = 2"],
    ),
    (
        "059cddc/artifacts/legal/crash-c8a2144d795571f97368b1cf3da79c28ad88ba8a",
        "knight-wraps",
        &["1kb4b/8/8/2p5/5nn1/8/8/1K6 b - - 0 1", "[f4g6 b1c1 h8b2 c1b2]"],
    ),
    (
        "059cddc/artifacts/state/crash-7565652a34cb71aee83e77ee6317ee2338dacdc2",
        "undo-guesses-clock",
        &[
            "k7/8/8/8/8/P7/8/K7 w - - 1 2",
            "[a1a2 undo a1a2 a8a7 undo a8a7 a2a1 a7a6 a1b1 a6b5 b1a1 undo undo a6a5 b1a1 a5a4 a1b1 \
             a4a3 undo undo undo a5a4 a1b1 a4a3 b1a1 undo undo undo undo undo b1c1]",
            "ask = \"fen\"",
        ],
    ),
    (
        "654ad6b/artifacts/attacks/crash-0628bfc44be200de1b543eeefd2e8726d7f0533d",
        "ignores-blockers",
        &["/pppppppp/Bnnnnnnn\"", "square = \"a1\""],
    ),
    (
        "654ad6b/artifacts/slides/crash-8af4877e3e6d2fde0f17b04bacd218eb1c98e192",
        "captures-own-piece",
        &["\"8/8/8/8/8/8/2b5/1b6\"", "square = \"c2\""],
    ),
    (
        "654ad6b/artifacts/legal/crash-ac5f24980b2d934fc46189481088be160b75ffb2",
        "king-shields-itself",
        &["7K/8/8/5r2/8/8/8/7k b - - 0 1", "[h1h2 h8h7 f5f8 h7h6]", "depth = 2"],
    ),
    (
        "654ad6b/artifacts/legal/crash-1573a5dd8b79602584e13a738436e7465251d65f",
        "knight-wraps",
        &["k5N1/8/8/8/8/8/8/K7 w - - 0 1"],
    ),
];

/// An artifact of format 2.
fn castling() -> String {
    fs::read_to_string(root().join("crates/raydiff/tests/castling.artifact")).unwrap()
}

/// The one case file of the corpus, with each list written as `[a b c]`.
fn only_case_file(desk: &Desk) -> String {
    let [file] = &desk.list("corpus")[..] else { panic!("{:?}", desk.list("corpus")) };
    fs::read_to_string(file).unwrap().replace("\", \"", " ").replace("[\"", "[").replace("\"]", "]")
}

#[test]
fn an_artifact_of_an_earlier_release_is_the_same_case() {
    for (file, mutant, parts) in RELEASED {
        let desk = Desk::new();
        desk.write(
            file,
            fs::read(root().join(format!("crates/cli/tests/release-{file}"))).unwrap(),
        );
        assert_eq!(desk.json(1, &format!("replay {file} -t mutant:{mutant}"))["cases"], 1);
        desk.run(&format!("corpus add {file}")).exits(0);
        let case_file = only_case_file(&desk);
        assert!(parts.iter().all(|part| case_file.contains(part)), "{file} is\n{case_file}");
    }
}

#[test]
fn a_new_artifact_is_one_case_under_any_name_and_in_any_folder() {
    for name in ["slides/crash-0a1b", "mail/bug.bin"] {
        let desk = Desk::new();
        desk.write(name, castling());
        let (folder, _) = name.split_once('/').unwrap();
        assert_eq!(
            desk.json(1, &format!("replay {folder} -t mutant:captures-own-piece"))["cases"],
            1
        );
        desk.run(&format!("corpus add {name}")).exits(0).says("added");
        desk.run(&format!("corpus add {folder}")).exits(0).says("already there");
        let case_file = only_case_file(&desk);
        assert!(
            case_file.contains("4k3/8/8/8/8/8/P7/4K2R b K - 0 1\"\nmoves = [e8d8]"),
            "{case_file}"
        );
        assert_eq!(desk.json(0, "replay corpus -t magic")["cases"], 1);
    }
}

#[test]
fn an_old_artifact_outside_its_folder_takes_its_level_from_the_flag() {
    let desk = Desk::new();
    desk.write("crash-0a1b", [0, 7, 4, 0, 0, 0, 0, 200, 250]);
    desk.run("replay crash-0a1b -t counting").exits(0);
    desk.run("corpus add crash-0a1b").exits(2).says("name its fuzz target with --level");
    desk.run("corpus add crash-0a1b --level state").exits(0);
    assert!(only_case_file(&desk).contains("[a1b1 a8a7 b1a1 undo]"));
}

#[test]
fn a_damaged_or_newer_artifact_is_refused_by_name() {
    let desk = Desk::new();
    desk.write("crash-01", castling().replace("e8d8", "e8e7"));
    desk.write("crash-02", castling().replace("artifact 2", "artifact 3"));
    for command in ["replay", "corpus add"] {
        desk.run(&format!("{command} crash-01")).exits(2).says("crash-01: the artifact is damaged");
        desk.run(&format!("{command} crash-02")).exits(2).says("format 3 is from a newer raydiff");
    }
    assert!(desk.list("corpus").is_empty());
}
