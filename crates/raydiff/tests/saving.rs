//! A fuzzer's case, and the case file that a failed test leaves.

use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use arbitrary::{Arbitrary, Unstructured};
use cozy_chess::{Board, util};
use raydiff::{Case, Generator, Piece};

/// An artifact of format 2. White may castle on the kingside.
const CASTLING: &[u8] = include_bytes!("castling.artifact");

fn legal(fen: &str, moves: &[&str]) -> Vec<String> {
    let mut board: Board = fen.parse().unwrap();
    for mv in moves {
        board.play(util::parse_uci_move(&board, mv).unwrap());
    }
    let mut listed = Vec::new();
    board.generate_moves(|moves| {
        listed.extend(moves.into_iter().map(|mv| util::display_uci_move(&board, mv).to_string()));
        false
    });
    listed
}

/// Planted: White never castles on the kingside. A slider on e1 would mostly reach h1 too.
fn without_castling(fen: &str, moves: &[&str]) -> Vec<String> {
    let mut listed = legal(fen, moves);
    if !listed.contains(&"e1h1".into()) {
        listed.retain(|mv| mv != "e1g1");
    }
    listed
}

fn case_of(bytes: &[u8]) -> Case {
    Case::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

fn panic_of(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).unwrap_err().downcast::<String>().unwrap()
}

/// The file on the panic's first `saved` line, which its next command must name too.
fn saved_file(panic: &str, out: &Path) -> PathBuf {
    let file = panic.lines().find_map(|line| line.strip_prefix("  saved   ")).expect(panic);
    let next = panic.lines().find(|line| line.starts_with("  next    raydiff corpus add "));
    assert!(next.expect(panic).contains(file), "{panic}");
    assert_eq!(Path::new(file).parent().unwrap(), out.join("cases"));
    file.into()
}

#[test]
fn a_case_prints_as_a_fen_with_its_moves() {
    let case = case_of(CASTLING);
    assert_eq!(case.to_string(), "4k3/8/8/8/8/8/P7/4K2R b K - 0 1 moves e8d8");
    assert_eq!(format!("{case:#?}"), case.to_string());
}

#[test]
fn a_failed_fuzz_run_leaves_a_case_that_fails_cargo_test_until_the_bug_is_fixed() {
    let out = tempfile::tempdir().unwrap();
    let planted = Generator::new("mine").legal(without_castling).out(out.path());
    let panic = panic_of(|| planted.test(&case_of(CASTLING)));
    assert!(panic.contains("✗ castling-missing"), "{panic}");
    let file = saved_file(&panic, out.path());
    assert_eq!(saved_file(&panic_of(|| planted.fuzz(CASTLING)), out.path()), file);

    let corpus = out.path().join("cases");
    let panic = panic_of(|| planted.corpus(&corpus).cases(0).assert_agrees());
    assert!(panic.contains(&format!("from    {}", file.display())), "{panic}");
    assert!(!panic.contains("saved   "), "{panic}");
    Generator::new("mine").legal(legal).corpus(&corpus).cases(0).assert_agrees();
}

#[test]
fn short_inputs_find_a_bug_in_castling_as_cases_and_as_bytes() {
    let out = tempfile::tempdir().unwrap();
    let inputs = || (0..500_u32).map(|number| number.wrapping_mul(0x9e37_79b9).to_le_bytes());
    let planted = Generator::new("mine").legal(without_castling).out(out.path());
    let panic = panic_of(|| inputs().for_each(|bytes| planted.test(&case_of(&bytes))));
    assert!(panic.contains("castling-missing"), "{panic}");
    let panic = panic_of(|| inputs().for_each(|bytes| planted.fuzz(&bytes)));
    assert!(panic.contains("castling-missing"), "{panic}");
    inputs().for_each(|bytes| Generator::new("mine").legal(legal).fuzz(&bytes));
}

#[test]
fn a_failed_test_saves_its_case_and_names_no_flag() {
    let out = tempfile::tempdir().unwrap();
    let generator = Generator::new("mine").legal(|_, _| vec!["O-O".into()]).cases(20);
    let generator = generator.slides(Piece::Bishop, |_, _, _| vec![64]).out(out.path());
    let panic = panic_of(|| generator.assert_agrees());
    assert!(fs::read_to_string(saved_file(&panic, out.path())).unwrap().contains("garbled-answer"));
    for words in [" --", "standard output", "process"] {
        assert!(!panic.contains(words), "{panic}");
    }
    let thin_pass = Generator::new("mine").legal(legal).cases(5).check().unwrap().to_string();
    assert!(thin_pass.contains(".cases(2000)") && !thin_pass.contains(" --"), "{thin_pass}");
}

#[test]
fn a_call_that_never_returns_leaves_its_case() {
    let out = tempfile::tempdir().unwrap();
    let endless = |_: &str, _: &[&str]| loop {
        std::thread::park();
    };
    let generator = Generator::new("mine").legal(endless).timeout(Duration::from_millis(20));
    let panic = panic_of(|| generator.out(out.path()).assert_agrees());
    let corpus = saved_file(&panic, out.path());
    Generator::new("mine").legal(legal).corpus(corpus).cases(0).assert_agrees();
}

#[test]
fn an_answer_that_is_wrong_only_once_fails_the_fuzz_run() {
    let out = tempfile::tempdir().unwrap();
    let has_run = AtomicBool::new(false);
    let flaky = move |fen: &str, moves: &[&str]| {
        if has_run.swap(true, Ordering::Relaxed) { legal(fen, moves) } else { Vec::new() }
    };
    let panic = panic_of(|| Generator::new("mine").legal(flaky).out(out.path()).fuzz(CASTLING));
    assert!(panic.contains("wrong once") && saved_file(&panic, out.path()).exists(), "{panic}");
}

#[test]
fn a_folder_that_cannot_be_written_does_not_hide_the_finding() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let planted = Generator::new("mine").legal(without_castling).out(file.path());
    let panic = panic_of(|| planted.fuzz(CASTLING));
    assert!(panic.contains("✗ castling-missing") && panic.contains("  unsaved "), "{panic}");
}

#[test]
fn testing_nothing_is_no_pass() {
    assert!(panic_of(|| Generator::new("empty").fuzz(CASTLING)).contains("has no function"));
    let cut_short = &CASTLING[..40];
    assert!(panic_of(|| Generator::new("mine").legal(legal).fuzz(cut_short)).contains("damaged"));
}
