//! States the shortest condition under which a move is wrong, and tries to refute it on new boards.
//!
//! A condition is a few of the facts of the shrunk case's wrong move. It stands only if it predicts
//! every board that was asked: the moves that meet it are wrong, and the other moves of the same
//! rule are correct.

mod facts;
mod samples;

use raydiff_cases::legal::case::LegalCase;
use raydiff_question::{
    causes::{needs::Trigger, titles::title},
    error::Halt,
    symptom::Way,
    text::join,
    traits::Probe,
};

use self::{
    facts::facts_of,
    samples::{FactSet, Sample, samples_like},
};
use super::wrong_move::WrongMove;
use crate::edit::Shrunk;

/// The most facts in a condition.
const MOST_FACTS: u32 = 3;
/// On so many new boards a condition is tried.
const BOARDS: usize = 20;
/// A condition that fewer boards meet is not stated.
const LEAST_BOARDS: usize = 10;
/// For each fact of a condition, so many boards are tried that lack only that fact.
const NEAR_MISSES: usize = 4;

/// The trigger of one wrong move from a FEN, which is named by its rule.
pub fn confirm(
    probe: &mut dyn Probe<LegalCase>,
    shrunk: &Shrunk<LegalCase>,
) -> Result<Option<Trigger>, Halt> {
    let Some(wrong) = WrongMove::of(shrunk) else { return Ok(None) };
    if !shrunk.case.moves.is_empty() || wrong.rule() != shrunk.diagnosis {
        return Ok(None);
    }
    let facts = facts_of(&wrong);
    let samples = samples_like(&wrong, &facts);
    let mut conditions: Vec<FactSet> = (0..1 << facts.len()).collect();
    conditions.retain(|condition| condition.count_ones() <= MOST_FACTS);
    conditions.sort_by_key(|condition| condition.count_ones());

    let mut trial = Trial { probe, way: wrong.way, asked: Vec::new() };
    for condition in conditions {
        let Some(boards) = trial.boards_that_confirm(condition, &samples)? else { continue };
        let clauses = places_in(condition).map(|place| facts[place]);
        let mut text = title(shrunk.diagnosis).to_owned();
        if condition != 0 {
            text += &format!(" when {}", join(clauses, " and "));
        }
        return Ok(Some(Trigger { text, boards }));
    }
    Ok(None)
}

fn places_in(condition: FactSet) -> impl Iterator<Item = usize> {
    (0..FactSet::BITS as usize).filter(move |place| condition >> place & 1 == 1)
}

struct Trial<'a, 'p> {
    probe: &'p mut dyn Probe<LegalCase>,
    way: Way,
    /// Each condition is first held against these, which costs no question.
    asked: Vec<&'a Sample>,
}

impl<'a> Trial<'a, '_> {
    /// The number of new boards that meet the condition, unless a board refutes it.
    fn boards_that_confirm(
        &mut self,
        condition: FactSet,
        samples: &'a [Sample],
    ) -> Result<Option<usize>, Halt> {
        for sample in self.asked.clone().into_iter().rev() {
            if !self.is_predicted(sample, condition)? {
                return Ok(None);
            }
        }
        let mut meeting: Vec<&Sample> = samples.iter().filter(|it| it.meets(condition)).collect();
        if meeting.len() < LEAST_BOARDS {
            return Ok(None);
        }
        // The boards that are least like the shrunk case are the likeliest to refute it.
        meeting.sort_by_key(|sample| sample.fewest_shared_facts(condition));
        meeting.truncate(BOARDS);
        let boards = meeting.len();

        let near_misses = places_in(condition).flat_map(|place| {
            let lacking = samples.iter().filter(move |it| it.lacks_only(condition, 1 << place));
            lacking.take(NEAR_MISSES)
        });
        for sample in near_misses.chain(meeting) {
            self.asked.push(sample);
            if !self.is_predicted(sample, condition)? {
                return Ok(None);
            }
        }
        Ok(Some(boards))
    }

    /// Whether just those moves of a board are wrong that meet the condition.
    fn is_predicted(&mut self, sample: &Sample, condition: FactSet) -> Result<bool, Halt> {
        let case = LegalCase::new(sample.position, 1);
        let Some(got) = self.probe.answer(&case)? else { return Ok(false) };
        let is_extra = self.way == Way::Extra;
        if got.rows.is_some() {
            let mut moves = sample.moves.iter();
            return Ok(moves.all(|it| (got.lists(it.mv) == is_extra) == it.meets(condition)));
        }
        let wrong_moves = sample.moves.iter().filter(|it| it.meets(condition)).count() as u64;
        let correct = self.probe.right(&case).total;
        Ok(got.total == if is_extra { correct + wrong_moves } else { correct - wrong_moves })
    }
}

#[cfg(test)]
mod tests {
    use raydiff_cases::legal::{
        perft::Perft,
        planted::{answer_of, case, missing},
        test_targets::{right, total_only, with_probe, without},
    };
    use raydiff_mutants::Mutant;
    use raydiff_question::{diagnosis::Diagnosis, symptom::Symptom};

    use super::*;

    const ALONG_PIN: &str = "5b2/8/8/2Pp4/1K6/7k/8/8 w - d6 0 1";

    fn trigger(
        target: impl Fn(&LegalCase) -> Perft,
        fen: &str,
        symptom: Symptom,
    ) -> Option<String> {
        let Symptom::Move(way, mv) = symptom else { panic!("a trigger is about a move") };
        let case = case(fen);
        let diagnosis = WrongMove { position: case.start, way, mv }.rule();
        let shrunk = Shrunk { case, symptom, diagnosis, inferred: None };
        let found = with_probe(|asked| Ok(target(asked)), |probe| confirm(probe, &shrunk));
        found.unwrap().map(|trigger| trigger.text)
    }

    #[test]
    fn two_bugs_that_share_a_board_get_their_own_conditions() {
        let of = |mutant| trigger(|asked| answer_of(mutant, asked), ALONG_PIN, missing("c5d6"));
        let any_move = title(Diagnosis::PinnedMissing);
        assert_eq!(of(Mutant::PinnedFrozen).unwrap(), any_move);
        let en_passant = of(Mutant::EnPassantPinnedRefused).unwrap();
        assert_eq!(en_passant, format!("{any_move} when the move is en passant"));
    }

    #[test]
    fn totals_alone_confirm_a_condition() {
        let total =
            |asked: &LegalCase| total_only(answer_of(Mutant::EnPassantPinnedRefused, asked).total);
        let text = trigger(total, ALONG_PIN, missing("c5d6")).unwrap();
        assert!(text.ends_with("when the move is en passant"), "{text}");
    }

    #[test]
    fn a_bug_of_one_board_gets_no_condition() {
        let only_here = |asked: &LegalCase| {
            let is_lost = *asked == case(ALONG_PIN);
            if is_lost { without(right(asked), "c5d6".parse().unwrap()) } else { right(asked) }
        };
        assert_eq!(trigger(only_here, ALONG_PIN, missing("c5d6")), None);
    }
}
