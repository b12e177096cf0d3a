//! The quick part of a fuzzer's run: bytes to a case, and whether the answer to it is right.

use raydiff_core::{
    connection::ask_one,
    offers::Offers,
    oracle::Oracle,
    question::Question,
    questions::{Case, state::Ask},
    with_case,
};

use crate::functions::LevelFunctions;

/// The case that these bytes stand for at one level, if the functions of that level can answer it.
pub fn case_of(bytes: &[u8], functions: &LevelFunctions, chess960: bool) -> Option<Case> {
    let mut case = Case::from_bytes(functions.level, bytes)?;
    if let Case::State(case) = &mut case
        && let Ask::Status(words) = &mut case.ask
    {
        *words = words.among(functions.offers);
        if *words == Offers::NONE {
            return None;
        }
    }
    let fits = match case.outline().slider() {
        Some((slider, _)) => functions.pieces.contains(&slider),
        None => case.is_chess960() == chess960,
    };
    let needed = with_case!(&case, case => case.offers_needed());
    (fits && functions.offers.includes(needed)).then_some(case)
}

/// Whether the functions fail on a case, or answer it wrongly. They run on this thread.
pub fn is_wrong(functions: &LevelFunctions, case: &Case) -> bool {
    let target = &mut *(functions.connect)();
    with_case!(case, case => match ask_one(target, case) {
        Ok(Ok(got)) => !Question::agrees(case, &got, &case.right(Oracle::Fast)),
        _ => true,
    })
}
