use raydiff_cases::{
    legal::LegalCase,
    sliders::{AttacksCase, SlidesCase},
};
use raydiff_question::situations::coverage::Coverage;

use crate::draw;

/// If this fails, a seed means other cases: raise `STREAM_VERSION` and rewrite `reachable.txt`.
#[test]
fn a_seed_pins_its_boards() {
    let mut lines = Vec::new();
    for span in [0..3, 70_000..70_002] {
        lines.extend(
            draw::<AttacksCase>(1, false, span.clone())
                .cases
                .iter()
                .map(|c| format!("{} {} {:016x}", c.slider, c.square, c.occupied.0)),
        );
        lines.extend(
            draw::<SlidesCase>(1, false, span)
                .cases
                .iter()
                .map(|c| format!("{} {}", c.board(), c.square())),
        );
    }
    for (chess960, span) in
        [(false, 0..3), (false, 1023..1025), (false, 30_100..30_102), (true, 500..503)]
    {
        lines.extend(
            draw::<LegalCase>(1, chess960, span)
                .cases
                .iter()
                .map(|c| format!("{} {:?} {}", c.start, c.moves, c.depth)),
        );
    }
    let printed = lines.join("\n");
    assert_eq!(printed, include_str!("seed-1.txt").trim_end().replace('\r', ""), "\n{printed}\n");
}

#[test]
fn chosen_cases_are_strict_and_reach_most_of_what_is_reachable() {
    for chess960 in [false, true] {
        let (batch, mut coverage) =
            (draw::<LegalCase>(1001, chess960, 0..5000), Coverage::default());
        assert!(
            batch.cases.iter().all(|case| case.strict().is_ok() && case.start.chess960 == chess960)
        );
        batch.situations.iter().for_each(|situations| coverage.add(situations));
        for family in coverage.by_family(chess960) {
            assert!(
                family.tried * 100 >= family.known * 75,
                "{} {}/{}",
                family.family,
                family.tried,
                family.known
            );
        }
        let known = Coverage::reachable(chess960).count();
        coverage.merge(&Coverage::reachable(chess960));
        assert!(coverage.count() - known < 20, "reachable.txt is out of date");
    }
}
