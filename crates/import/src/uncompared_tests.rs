//! Tests that no perft count or move list is ignored silently, and that no other text is mistaken
//! for a count or a move list.

use std::ops::ControlFlow;

use super::read::{ReadOptions, read_positions};

/// Whether a file is rejected, or has a count or a list that cannot be compared. In `text`, `FEN!`
/// stands for a valid FEN, `TYPO!` for a FEN with a rank missing, and `KINGS!` for a FEN with no
/// kings.
fn has_uncompared(text: &str) -> bool {
    let text = text
        .replace("FEN!", "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
        .replace("TYPO!", "4k3/8/8/8/8/8/4K2R w K - 0 1")
        .replace("KINGS!", "8/8/8/8/8/8/8/7R w - - 0 1");
    let mut found = false;
    let read = read_positions(text.as_bytes(), ReadOptions::default(), &mut |entry| {
        found |= match entry {
            Err(unusable) => unusable.has_expectations,
            Ok(entry) => {
                entry.counts.is_err()
                    || matches!(entry.listed_moves, Some(Err(_)))
                    || (entry.position.is_err() && entry.has_expectations())
            }
        };
        ControlFlow::Continue(())
    });
    found || read.is_err()
}

#[track_caller]
fn assert_all(is_uncompared: bool, texts: &[&str]) {
    let others: Vec<_> =
        texts.iter().filter(|text| has_uncompared(text) != is_uncompared).collect();
    assert!(others.is_empty(), "{others:#?}");
}

#[test]
fn a_count_or_a_list_beside_a_bad_position_is_reported() {
    for fen in ["TYPO!", "KINGS!", "4k3/8/8 w K -", "4k3/8/8/8/8/8/8/4K2R x K - 0 1"] {
        let texts = [
            "? ;D1 15",
            "?,1,15",
            "? 0 1 15 66",
            "epd ?\nperft 1 15",
            "depth,nodes,fen\n1,15,?",
            "fen,legal_moves\n?,Ke2 Kd2",
            r#"[{"fen": "?", "depth": 1, "nodes": 15}]"#,
            r#"[{"fen": "?", "legal_moves": ["Ke2"]}]"#,
            r#"[{"fen": "?", "moves": ["Ke2", "Kd2"]}]"#,
        ];
        let texts = texts.map(|text| text.replace('?', fen));
        assert_all(true, &texts.each_ref().map(String::as_str));
    }
}

#[test]
fn a_count_in_an_unknown_form_is_reported() {
    assert_all(
        true,
        &[
            "FEN! ;Dl 15",
            "FEN! ;D1 15 ;F2 66",
            "FEN! ;D1 15 ;66",
            "FEN! ;dpeth 2 66",
            "FEN! bm Ke2 D1 15",
            "FEN! ;D1 15 and D2 66",
            "D1 15 FEN!",
            "FEN! nodes 66",
            "FEN! => 66",
            "FEN! ;D2-66",
            "FEN! perft[2] = 66",
            "FEN! ; expected 66",
            "FEN!\n| Depth | Nodes |\n| 2 | 66 |",
            "strtpos,2,400",
            "id a; D2 66",
            r#"{"fen": "FEN!", "tests": [{"depth": 2, "result": 66}]}"#,
            "FEN!,2,66,0,1197",
            "FEN!,e1e2 e8e7,2,66",
            "FEN!\n15 66",
            "FEN!\nperft 1 l5",
            "FEN!\nmy rook\nperft 1 15",
            "FEN!\ngo perft 1\ne1e2: 1",
            "FEN!\nNodes searched: 15",
            "fen = \"FEN!\"\nnodes = [15, 66]",
            "{ fen: \"FEN!\", depth: 1, nodes: 15 }",
            "nodes,fen\n15,FEN!",
            "depth,result,fen\n1,15,FEN!",
            "fen,D1\nFEN!,15,66",
            "fen,D1\nFEN! ;D2 66",
            "fen,depth,nodes\n,1,15",
            "[Title \"mine\"]\nFEN! ;D1 15",
            r#"[{"fem": "FEN!", "depth": 1, "nodes": 15}]"#,
            r#"[{"fen": "FEN!", "results": [[1, 15]]}]"#,
            r#"[{"fen": "FEN!", "stats": {"nodeCount": 15}}]"#,
            r#"[{"fen": "FEN!", "depth": 1, "nodes": 15, "divide": {"e1e2": 1}}]"#,
            r#"[{"fen": "FEN!", "depth": 1, "nodes": 16, "nodes": 15}]"#,
            r#"[{"fen": "FEN! ;D1 15"}]"#,
            r#"[{"fen": "FEN! moves e1e3", "depth": 1, "nodes": 15}]"#,
            r#"[{"fen": "FEN!"}, ["FEN!", 1, 15]]"#,
            r#"{"positions": [{"fen": "FEN!"}], "depth": 1, "nodes": 15}"#,
            r#"{"FEN!": 15}"#,
        ],
    );
}

#[test]
fn a_list_that_is_short_or_in_an_unknown_form_is_reported() {
    assert_all(
        true,
        &[
            "FEN! Ke2 Kd2",
            "FEN! ;D1 15 ;legal Ke2",
            "FEN!\ne1e2 e1d2",
            "FEN!\nLegal moves: Ke2 Kd2",
            "fen,moves\nFEN!,Ke2 Kd2",
            r#"{"fen": "FEN!", "moves": ["Ke2", "Kd2"]}"#,
            r#"{"fen": "FEN!", "expected": ["Ke2", "Kd2"]}"#,
            r#"{"fen": "FEN!", "expected": ["Ke3"]}"#,
            r#"{"fen": "FEN!", "legal_moves": [{"from": "e1", "to": "e2"}]}"#,
            r#"{"fen": "FEN!", "moves": ["Ke3"], "depth": 1, "nodes": 15}"#,
        ],
    );
}

#[test]
fn other_numbers_are_no_counts() {
    assert_all(
        false,
        &[
            "Perft 6 suite of 2024, 126 positions\nFEN! ;D1 15 ;Position 2",
            "TYPO!\nKINGS! bm Rh2; id \"x\";\n8/8/8 w KQkq d3 0 1",
            "see https://example.org/a/b/c/d/e/f, 2024\nFEN!",
            "FEN! acd 12; acn 3456; ce 20; dm 3; c0 \"D1 9\"; c1 5; pv Rh2 Kd7;",
            "FEN! [0.5]\nFEN! [1.0]\nFEN! c9 \"1-0\";",
            "FEN!\n1. Rh2 Kd7",
            "FEN!,3,1197,0,0,27",
            "Depth 1-6, 12/03/2024\nfen,depth,nodes\nFEN!,1,15\nTotal,1,15",
            " |   |   | 5\n\nFen: FEN!\nKey: 8F8F01D4\nCheckers:",
            "fen,depth,nodes,captures,nodes/s\nFEN!,1,15,0,9000",
            "12 <A(0): info string FEN! nodes 5\n13 <A(0): Nodes searched: 5",
            "k7/8/8/8/8/8/8/K7 w - - ;D1 3 ;legal Ka2 Kb1 Kb2",
            r#"{"meta": {"count": 1}, "total": 1, "tests": [{"fen": "FEN!", "legal": true}]}"#,
            r#"{"fen": "FEN!", "nodes": [15], "nodes_per_second": 9, "note": "a", "note": "b"}"#,
        ],
    );
}
