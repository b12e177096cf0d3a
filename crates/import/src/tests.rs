//! Tests that parse whole files and check the resulting entries.

use std::{
    io::{self, Read},
    ops::ControlFlow,
};

use super::{
    entry::{Count, Entry, LineKind, MAX_ENTRY_BYTES, UnusableLine},
    read::{ReadOptions, read_positions},
    text::unlabelled::Columns,
};

const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K -";
const TRUE_COUNTS: [Count; 3] = [count(1, 15), count(2, 66), count(3, 1197)];

const fn count(depth: u64, nodes: u64) -> Count {
    Count { depth, nodes }
}

fn read(
    input: impl Read,
    columns: Option<Columns>,
) -> Result<Vec<Result<Entry, UnusableLine>>, String> {
    let mut all = Vec::new();
    read_positions(input, ReadOptions { columns, chess960: false }, &mut |entry| {
        all.push(entry);
        ControlFlow::Continue(())
    })?;
    Ok(all)
}

/// Reads a text in which `FEN!` stands for the FEN.
fn read_str(text: &str) -> Result<Vec<Result<Entry, UnusableLine>>, String> {
    read(text.replace("FEN!", FEN).as_bytes(), None)
}

/// Returns all the perft counts of a file, or the first error.
fn counts(bytes: impl AsRef<[u8]>, columns: Option<Columns>) -> Result<Vec<Count>, String> {
    let mut all = Vec::new();
    for entry in read(bytes.as_ref(), columns)? {
        let entry = entry.map_err(|unusable| unusable.cause)?;
        entry.position?;
        all.extend(entry.counts?);
    }
    Ok(all)
}

#[test]
fn every_form_gives_the_same_counts() {
    for text in [
        "FEN! 0 1 ;D1 15 ;D2 66 ;D3 1197\r\n",
        "FEN!  0 1; D1 15; D2 66; D3 1197\0\n",
        "\u{feff}# title\n\nFEN! ;d1 15 ;d2 66 ;d3 1,197 ;c0 \"a note\"",
        "FEN! D1 15; D2 66; D3 1 197; id \"x\";",
        "FEN! 0 1 D1 15 D2 66 D3 1.197 # a note",
        "FEN!,D1 15,D2 66,D3 1197",
        "FEN! 0 1; 1; 15\rFEN! 0 1; 2; 66\rFEN! 0 1; 3; 1,197",
        "FEN!,1,15,Endgame,Castling,\nFEN!,2,66,a,\nFEN!,3,1,197,b,",
        "FEN!,15,66,\"1,197\"",
        "FEN!;1;15;2;66;3;1197",
        "\x1b[1;32mFEN!\x1b[0m ;D1 \x1b[33m15\x1b[m ;D2 66 ;D3 1197",
        r#"FEN! c0 "C:\\"; D1 15; c1 "D:\"; D2 66; id "x"; D3 1197"#,
        r#"FEN! id "never closed; D1 15; c0 "x"; id test #3; D2 66; D3 1197"#,
        r#"{"fen": "FEN!", "legal_moves": 15, "perft2": 66, "perft3": 1197}"#,
        "\"FEN!\"\t15\t66\t1197",
        "Nodes,FEN,Depth,Captures\n15,FEN!,1,0\n66,FEN!,2,0\n\"1,197\",FEN!,3,7\n,,,",
        "fen;D1;D2;D3\nFEN!;15;66;1197",
        "id one\nepd FEN!\nperft 1 15\nperft 2 66\n\nperft 3 1197\n",
        r#"[{"depth":1,"nodes":15,"fen":"FEN!"}, {"Depth":"2","Nodes":66,"FEN":"FEN!"},
            {"depth":3,"nodes":"1,197","fen":"FEN!","note":"}{"}]"#,
        r#"{"name": "mine", "tests": [{"fen":"FEN!", "nodes":[15, 66.0, 1197]}], "done": true}"#,
        r#"{"fen":"FEN!", "depth":null, "nodes":[15, 66], "score":-1}
           {"fen":"FEN!", "depth":3, "nodes":1197}"#,
        r#"FEN! c0 "D2 9; \"d4=3\", #1"; D1 15; id "D5 1"; D2 66; D3 1197"#,
        "[FEN \"FEN! 0 1\"] ;D1 15 ;D2 66 ;D3 1197",
        "position fen 4k3/8/8/8/8/8/8/4K2R w K moves ;D1 15 ;D2 66 ;D3 1197",
        r#"[{"results":[{"depth":1,"nodes":15},{"depth":2,"nodes":66}], "fen":"FEN!"},
            {"position":{"fen":"FEN!"}, "perft":{"depth":3,"nodes":1197}}]"#,
        r#"{"a":{"fen":"FEN!", "depths":{"1":15, "2":{"nodes":66}}},
            "b":{"fen":"FEN!", "d3":1197}}"#,
        r#"{"fen": "FEN!", "1": 15, "2": 66, "3": 1197}"#,
        r#"{"FEN!": [15, 66], "FEN! 0 1": {"3": 1197}}"#,
    ] {
        assert_eq!(counts(text.replace("FEN!", FEN), None), Ok(TRUE_COUNTS.into()), "{text}");
    }
}

#[test]
fn utf16_reads_like_utf8_with_or_without_its_mark() {
    for mark in ["\u{feff}", ""] {
        let text = format!("{mark}{FEN} ;D1 15\r\n");
        for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(byte_order).collect();
            assert_eq!(counts(bytes, None), Ok(vec![count(1, 15)]));
        }
    }
}

#[test]
fn a_name_in_latin_1_does_no_harm() {
    let epd = b"startpos ;D1 20 ;id \"R\xe9ti\"".as_slice();
    let json = b"[{\"fen\":\"startpos\", \"nodes\":[20], \"id\":\"R\xe9ti\"}]".as_slice();
    for file in [epd, json] {
        assert_eq!(counts(file, None), Ok(vec![count(1, 20)]));
    }
}

#[test]
fn other_opcodes_are_no_counts() {
    let text = format!("{FEN} ; bm d5; id BK.02\n{FEN} am d4 d5; dm 3;");
    assert_eq!(counts(text, None), Ok(vec![]));
}

#[test]
fn an_ambiguous_line_names_the_option_that_settles_it() {
    let text = format!("{FEN},15,99");
    assert!(counts(&text, None).unwrap_err().contains("--columns"));
    assert_eq!(counts(&text, Some(Columns::DepthNodes)), Ok(vec![count(15, 99)]));
    assert_eq!(counts(&text, Some(Columns::Counts)), Ok(vec![count(1, 15), count(2, 99)]));
}

#[test]
fn what_cannot_be_used_is_reported_with_its_line() {
    let text = "My suite\nFEN! ;D1 1x\n8/8/8/8/8/8/8 w\n8/8/8/8/8/8/8/8 w\nid x\nperft 1 3";
    let [title, bad_count, bad_board, no_kings, stray_count] =
        read_str(text).unwrap().try_into().unwrap();

    assert_eq!(title, Err(UnusableLine::new(1, "no FEN in \"My suite\"", LineKind::Prose)));
    assert_eq!(bad_count.unwrap().counts.unwrap_err(), "depth 1: \"1x\" is not a count");
    let bad_board = bad_board.unwrap_err();
    assert_eq!(bad_board.line, 3);
    assert_eq!(bad_board.kind, LineKind::Faulty);
    assert!(bad_board.cause.starts_with("bad FEN"));
    assert!(no_kings.unwrap().position.unwrap_err().contains("exactly one king"));
    assert_eq!(stray_count.unwrap_err().line, 6);
}

#[test]
fn a_gap_among_the_counts_is_refused() {
    for cells in ["n/a,66", "15,,1197"] {
        let cause = counts(format!("{FEN},{cells}"), None).unwrap_err();
        assert!(cause.contains("is not a count"), "{cause}");
    }
}

#[test]
fn a_json_entry_has_the_line_of_its_opening_brace() {
    let text = "{\"tests\": [\r\n{\n\"fen\": \"FEN!\"\n},\n\n{\"n\": 1\n}]}\n{\"fen\": \"FEN!\"}";
    let [first, no_fen, last] = read_str(text).unwrap().try_into().unwrap();
    assert_eq!(first.unwrap().line, 2);
    assert_eq!(no_fen, Err(UnusableLine::faulty(6, "this entry has no `fen`")));
    assert_eq!(last.unwrap().line, 8);
}

#[test]
fn broken_json_is_refused_by_line_and_cause() {
    let cut_short = read_str("[{\"fen\": \"FEN!\"},\n").unwrap_err();
    assert_eq!(cut_short, "line 2: the JSON ends before it is complete");
    let no_colon = read_str("[{\"fen\": \"FEN!\"},\n{\"fen\" 1}]").unwrap_err();
    assert_eq!(no_colon, "line 2: bad JSON at column 8: missing colon");
}

#[test]
fn a_line_may_reach_the_limit_but_not_pass_it() {
    assert!(read_str(&"x".repeat(MAX_ENTRY_BYTES)).is_ok());
    let refusal = read_str(&"x".repeat(MAX_ENTRY_BYTES + 1)).unwrap_err();
    assert_eq!(refusal, "line 1: longer than the limit of 8192 bytes");
}

#[test]
fn a_json_entry_may_reach_the_limit_but_not_pass_it() {
    let two_entries_of = |bytes: usize| {
        let fields = "{\n\"fen\": \"startpos\"";
        let entry = format!("{fields:<width$}}}", width = bytes - 1);
        format!("[\n{entry},\n{entry}]")
    };
    assert_eq!(read_str(&two_entries_of(MAX_ENTRY_BYTES)).unwrap().len(), 2);
    let refusal = read_str(&two_entries_of(MAX_ENTRY_BYTES + 1)).unwrap_err();
    assert_eq!(refusal, "line 2: an entry is longer than the limit of 8192 bytes");
}

#[test]
fn an_endless_json_string_or_comment_is_refused_wherever_it_stands() {
    for start in [r#"[{"fen": ""#, r#"[{"fen": "startpos"}, ""#, r#"[{""#, "[{}] /*"] {
        let endless = start.as_bytes().chain(io::repeat(b'x'));
        assert!(read(endless, None).unwrap_err().contains("longer than the limit"));
    }
}

#[test]
fn a_break_ends_the_reading_at_once_and_is_no_error() {
    for start in
        ["startpos\nstartpos\n", "1. e4 * 1. d4 * ", r#"[{"fen": "startpos"}, {"fen": "startpos"}"#]
    {
        let endless = start.as_bytes().chain(io::repeat(b'x'));
        let mut taken = 0;
        let outcome = read_positions(endless, ReadOptions::default(), &mut |_| {
            taken += 1;
            ControlFlow::Break(())
        });
        assert_eq!(outcome, Ok(()));
        assert_eq!(taken, 1);
    }
}

fn only_entry(text: &str) -> Entry {
    let [entry] = read_str(text).unwrap().try_into().unwrap();
    entry.unwrap()
}

fn moves_of(entry: &Entry) -> String {
    raydiff_question::text::join(&entry.played.moves, " ")
}

#[test]
fn moves_beside_a_fen_are_played() {
    for text in [
        "12:00:01 33 >Mine(0): position fen FEN! 0 1 moves e1g1 e8d7",
        "FEN! moves O-O Kd7",
        "PuzzleId,FEN,Moves,Rating\n00a,FEN! 0 1,e1g1 e8d7,900",
        "00a,FEN! 0 1,e1g1 e8d7,900,80,mate short,https://lichess.org/a#5",
        r#"{"fen": "FEN!", "moves": ["O-O", "Kd7"]}"#,
        r#"{"fen": "FEN!", "moves": "1. O-O Kd7"}"#,
        r#"{"fen": "FEN! moves e1g1 e8d7"}"#,
    ] {
        let entry = only_entry(text);
        assert_eq!(moves_of(&entry), "e1g1 e8d7", "{text}");
        assert_eq!(entry.counts, Ok(vec![]), "{text}");
    }
}

#[test]
fn counts_beside_moves_stay_with_the_position_that_they_are_about() {
    let with_count = |nodes| {
        only_entry(&format!(
            r#"{{"fen": "FEN!", "moves": ["e1g1"], "depth": 1, "nodes": {nodes}}}"#
        ))
    };
    assert_eq!(with_count(15).not_compared, ["moves"]);
    assert_eq!(moves_of(&with_count(15)), "");
    assert_eq!(moves_of(&with_count(3)), "e1g1");
    let cause = only_entry("FEN! moves e1e3\nperft 1 3").counts.unwrap_err();
    assert!(cause.starts_with("1. e1e3 is not legal"));
}

#[test]
fn a_log_gives_each_position_of_its_game_once() {
    let log = "> position startpos moves e2e4\n< bestmove e7e5\n\
               > position startpos moves e2e4 e7e5 g1f3\n> position startpos moves d2d4";
    let [first, talk, second, next_game] = read_str(log).unwrap().try_into().unwrap();
    assert_eq!(talk.unwrap_err().kind, LineKind::Log);
    assert_eq!([first, second, next_game].map(|entry| entry.unwrap().played.first_new), [0, 2, 0]);
}

#[test]
fn a_list_of_the_legal_moves_is_compared() {
    let compared = |field: &str| {
        let text = format!(r#"{{"start": {{"fen": "k7/8/8/8/8/8/8/K7 w"}}, {field}}}"#);
        only_entry(&text).listed_moves.expect(field)
    };
    assert_eq!(compared(r#""moves": ["Ka2", "a1b1", "Kb2"]"#), Ok(()));
    for (field, cause) in [
        (r#""moves": ["Ka2", "Kb1"]"#, "leaves out a1b2"),
        (r#""legal_moves": []"#, "leaves out"),
        (r#""expected": ["Ka2", "Kb1", "Kb2", "Kc3"]"#, "it lists Kc3, which is not legal"),
        (r#""legal": ["Ka2", "a1a2"]"#, "it lists a1a2 twice"),
        (r#""legal": [{"move": "Ka2", "fen": "k7/8/8/8/8/8/K7/8 w"}]"#, "after Ka2 it gives"),
    ] {
        assert!(compared(field).unwrap_err().contains(cause), "{field}");
    }
}

#[test]
fn what_else_a_file_expects_is_named() {
    for (text, name) in [
        ("FEN! bm Ke2; id \"x\"; c0 \"y\"; D1 15", "bm"),
        ("fen,depth,nodes,Captures,name\nFEN!,1,15,0,x", "captures"),
        (r#"{"fen": "FEN!", "id": 1, "results": [{"depth": 1, "nodes": 15, "ep": 0}]}"#, "ep"),
        (r#"{"fen": "FEN!", "captures": {"1": 0}}"#, "captures"),
        (r#"{"fen": "FEN!", "expected": ["O-O"]}"#, "expected"),
    ] {
        assert_eq!(only_entry(text).not_compared, [name], "{text}");
    }
}

#[test]
fn json_objects_that_no_entry_claims_are_entries_themselves() {
    let many = [r#"{"move": "Ke2", "fen": "FEN!"}"#; 2500].join(",");
    let by_name = r#"{"start": {"fen": "startpos"}, "rook": {"fen": "FEN!"}}"#;
    for (text, entries) in [(format!("[{many}]"), 2500), (by_name.into(), 2)] {
        assert_eq!(read_str(&text).unwrap().iter().flatten().count(), entries);
    }
}

#[test]
fn a_title_that_looks_like_moves_makes_no_game_of_a_suite() {
    let [title, position] = read_str("1. e4 lines\nFEN! ;D1 15").unwrap().try_into().unwrap();
    assert_eq!(title.unwrap_err().kind, LineKind::Prose);
    assert_eq!(position.unwrap().counts, Ok(vec![count(1, 15)]));
}

/// Returns the moves that the first entry of a text plays.
fn played(text: &str) -> Vec<String> {
    let entry = read_str(text).unwrap().into_iter().find_map(Result::ok).unwrap();
    entry.played.moves.iter().map(|mv| mv.to_string()).collect()
}

#[test]
fn pasted_moves_are_played_or_complained_of() {
    assert_eq!(played("position fen \"FEN!\" moves h1h2 e8d8"), ["h1h2", "e8d8"]);
    assert_eq!(played("position fen FEN! moves h1h2, e8d8"), ["h1h2", "e8d8"]);
    for next_line in ["moves h1h2", "h1h2 e8d8", "1. Rh2 Kd8"] {
        let all = read_str(&format!("Fen: FEN!\n{next_line}")).unwrap();
        assert_eq!(all[1].as_ref().unwrap_err().kind, LineKind::Faulty, "{next_line}");
    }
    assert_eq!(read_str("FEN! 0 1 1. Rh2").unwrap().remove(0).unwrap().not_compared, ["Rh2"]);
}

#[test]
fn neither_a_path_nor_a_name_is_taken_for_the_board() {
    let log = "/home/me/src/engine/build/bin/engine >> position startpos moves e2e4";
    assert_eq!(played(log), ["e2e4"]);
    assert_eq!(read_str("startpos;FEN!;D1 15").unwrap().remove(0).unwrap().fen, FEN);
}

#[test]
fn what_an_entry_expects_after_its_moves_is_about_their_end() {
    let start = r#""fen": "startpos", "moves": ["e2e4"]"#;
    assert_eq!(played(&format!(r#"[{{{start}, "depth": 5, "nodes": 9771632}}]"#)), ["e2e4"]);
    assert_eq!(played(&format!(r#"[{{{start}, "perft": [20, 600]}}]"#)), ["e2e4"]);
    assert!(played(&format!(r#"[{{{start}, "perft": [20, 400]}}]"#)).is_empty());

    let listed = r#"[{"fen": "FEN!", "moves": "h1h7", "legal_moves": ["e8d8", "e8f8"]}]"#;
    assert_eq!(read_str(listed).unwrap().remove(0).unwrap().listed_moves, Some(Ok(())));
}

#[test]
fn the_clocks_of_epd_are_read() {
    for text in [
        "FEN! hmvc 60; fmvn 80;",
        "FEN! bm Ke2; fmvn 80; hmvc 60; D1 15",
        "epd,hmvc,fmvn\nFEN!,60,80\n",
        r#"{"epd": "FEN!", "hmvc": 60, "fmvn": "80"}"#,
    ] {
        let entry = only_entry(text);
        assert_eq!(entry.position.unwrap().to_string(), format!("{FEN} 60 80"), "{text}");
        assert!(entry.counts.is_ok(), "{text}");
    }
    assert!(only_entry("FEN! hmvc x;").position.unwrap_err().contains("move counter"));
}

#[test]
fn a_warning_of_fastchess_gives_its_game_and_the_legal_part_of_its_pv() {
    let warning = "Warning; Illegal PV move - move e8e6 from Mine\n\
        Info; info depth 3 multipv 1 nodes 77 pv f1f2 d7e8 e8e6\nPosition; fen FEN! 0 1\nMoves; e1g1 e8d7";
    for text in [warning.into(), warning.replace('\n', " :: "), warning.replace('\n', "\n1:02Z ")] {
        let all = read_str(&text).unwrap();
        let [first, info, game, pv] = all.try_into().expect(&text);
        assert_eq!([first, info].map(|line| line.unwrap_err().kind), [LineKind::Log; 2]);
        assert_eq!(moves_of(&game.unwrap()), "e1g1 e8d7");
        let pv = pv.unwrap();
        assert_eq!(moves_of(&pv), "e1g1 e8d7 f1f2 d7e8");
        assert!(pv.played.is_variation && pv.played.first_new == 3);
    }
    assert_eq!(moves_of(&only_entry("Position; startpos\nMoves;")), "");
}

#[test]
fn games_that_a_match_runner_interleaves_give_each_position_once() {
    let games =
        ["e2e4 e7e5 g1f3 b8c6 f1b5", "d2d4 d7d5 c2c4 e7e6 b1c3", "e2e4 c7c5 g1f3 d7d6 d2d4"];
    for (to_engine, from_engine) in [
        (
            "[Engine] [10:00:01.000002] <  1407>  A <--- ",
            "[Engine] [10:00:01.000003] <  1407>  A ---> ",
        ),
        ("120 >My Engine(3): ", "121 <My Engine(3): "),
    ] {
        let mut log = String::new();
        for plies in 1..=5 {
            for game in games {
                let moves = &game[..5 * plies - 1];
                log +=
                    &format!("{to_engine}position startpos moves {moves}\n{to_engine}go nodes 9\n");
                log += &format!("{from_engine}info depth 1 nodes 20\n{from_engine}hello\n");
            }
        }
        let mut new_games = 0;
        let mut positions = 0;
        for entry in read_str(&log).unwrap() {
            match entry {
                Ok(Entry { played, .. }) => {
                    new_games += usize::from(played.first_new == 0 || played.is_other_game);
                    positions += played.moves.len() + 1 - played.first_new;
                }
                Err(unusable) => assert_eq!(unusable.kind, LineKind::Log),
            }
        }
        // Two of the games share their first two positions.
        assert_eq!((new_games, positions), (3, 16));
    }
}

#[test]
fn a_move_that_was_only_pondered_starts_no_game() {
    let log = ["e2e4 e7e5", "e2e4 c7c5", "e2e4 c7c5 g1f3 d7d6"];
    let log = log.map(|moves| format!("position startpos moves {moves}\n")).concat();
    let first_new = read_str(&log).unwrap().into_iter().map(|it| it.unwrap().played.first_new);
    assert!(first_new.eq([0, 2, 3]));
}
