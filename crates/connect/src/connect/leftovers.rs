//! Finds out whether state that is left over from one position makes the next perft wrong.

use raydiff_cases::legal::LegalCase;
use raydiff_question::{
    diagnosis::Diagnosis,
    error::Halt,
    failure::{Failure, FindingKind},
};

use super::prober::{Prober, is_right};
use crate::{
    dialect::asking::Reset,
    output::{easy, mistake::mistake_in},
};

/// One board with castling rights and an en passant square, and then without them.
const FIELDS_THEN_NONE: [&str; 2] =
    ["r3k2r/8/8/8/3pP3/8/8/4K3 b kq e3 0 1", "r3k2r/8/8/8/3pP3/8/8/4K3 b - - 0 1"];

/// Reports an answer that is wrong only after other questions, and finds what prevents that.
pub fn find_leftovers(prober: &mut Prober) -> Result<(), Halt> {
    let working_reset = prober.dialect.asking.reset;
    let mut cases = match working_reset {
        // The simple test cases were already answered correctly one after another.
        Reset::Nothing => Vec::new(),
        Reset::NewGame | Reset::NewProcess => [easy::first_cases(), easy::further_cases()].concat(),
        Reset::AfterOneAnswer | Reset::FenAtStart | Reset::RunToExit => return Ok(()),
    };
    cases.extend(FIELDS_THEN_NONE.map(|text| easy::case(text, 1)));
    if working_reset != Reset::Nothing {
        prober.restart();
    }
    prober.dialect.asking.reset = Reset::Nothing;
    let spoilt = first_spoilt_answer(prober, &cases)?;
    prober.dialect.asking.reset = working_reset;
    let Some(Spoilt { sequence, failure, has_kept_first_position }) = spoilt else { return Ok(()) };

    // UCI and xboard allow an engine to accept a new position only after the new-game command.
    if has_kept_first_position && working_reset == Reset::NewGame {
        return Ok(());
    }
    if working_reset == Reset::Nothing {
        prober.dialect.asking.reset = Reset::NewGame;
        if failure_on_last(prober, sequence)?.is_some() {
            prober.dialect.asking.reset = Reset::NewProcess;
        }
    }
    // An xboard engine with `reuse=0` has asked for a new process for each game.
    if !prober.dialect.asking.interface.features.is_reusable {
        return Ok(());
    }
    let Some((case, earlier)) = sequence.split_last() else { return Ok(()) };
    let earlier = match earlier {
        [only] => format!("\"{}\" at depth {}", only.start, only.depth),
        _ => format!("{} other positions", earlier.len()),
    };
    let what = format!(
        "{} when it is first asked about {earlier}. It is correct in a new process",
        failure.what
    );
    prober.bugs.add(case.clone(), Failure { what, ..failure }.explained_as(Diagnosis::LeftOver));
    Ok(())
}

/// A sequence of cases for one process. The last is answered wrongly only because of the earlier
/// cases.
struct Spoilt<'a> {
    sequence: &'a [LegalCase],
    failure: Failure,
    /// Whether the engine answered about the first position that it was sent.
    has_kept_first_position: bool,
}

fn first_spoilt_answer<'a>(
    prober: &mut Prober,
    cases: &'a [LegalCase],
) -> Result<Option<Spoilt<'a>>, Halt> {
    for (place, case) in cases.iter().enumerate() {
        let reply = prober.reply(case)?;
        if place == 0 || reply.as_ref().is_ok_and(|answer| is_right(answer, case)) {
            continue;
        }
        prober.restart();
        if !prober.is_right(case)? {
            continue;
        }
        let first_position = LegalCase::new(cases[0].start, case.depth);
        let has_kept_first_position = reply.is_ok_and(|answer| is_right(&answer, &first_position));
        for sequence in [&cases[place - 1..=place], &cases[..=place]] {
            if let Some(failure) = failure_on_last(prober, sequence)? {
                return Ok(Some(Spoilt { sequence, failure, has_kept_first_position }));
            }
        }
        // The wrong answer does not repeat, or the engine only stops answering after its first
        // answer.
        prober.restart();
        return Ok(None);
    }
    Ok(None)
}

/// Asks a new process these cases. Returns its wrong answer to the last, or its crash there.
pub fn failure_on_last(prober: &mut Prober, cases: &[LegalCase]) -> Result<Option<Failure>, Halt> {
    let Some((last, earlier)) = cases.split_last() else { return Ok(None) };
    prober.restart();
    for case in earlier {
        prober.answer(case)?;
    }
    let reply = prober.reply(last)?;
    prober.restart();
    Ok(match reply {
        Ok(answer) if is_right(&answer, last) => None,
        Ok(answer) => Some(Failure::new(FindingKind::Mismatch, mistake_in(&answer, last))),
        Err(failure) => {
            matches!(failure.kind, FindingKind::Crash | FindingKind::Mismatch).then_some(failure)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_experiments_are_strict() {
        for text in FIELDS_THEN_NONE {
            assert_eq!(easy::case(text, 1).strict(), Ok(()), "{text}");
        }
    }
}
