//! Bugs that take a sequence of commands to show: a second perft, or a second new game.
//!
//! A case is one position and one perft, so it cannot hold such a sequence. Each sequence is tied
//! to a case instead, and follows whenever the engine has answered that case correctly. So
//! replaying the saved case shows the bug again, and other cases take no extra time.

use std::{sync::LazyLock, time::Duration};

use raydiff_board::Position;
use raydiff_cases::legal::{LegalCase, Perft};
use raydiff_question::{
    diagnosis::Diagnosis,
    failure::{Failure, FindingKind, NoAnswer},
    oracle::{self, Oracle},
    traits::Judge,
};

use super::{asking::Rights, count::Dialect};
use crate::{
    output::{easy::case, mistake::mistake_in},
    process::{limits::Allowance, running::Process},
    session::{Session, Slot},
};

/// How many more games are started.
const NEW_GAMES: u32 = 3;
/// The depth of every case here. At depth 1 an engine may count without making a move.
const DEPTH: u32 = 2;

/// The commands that are sent after the answer to a case.
#[derive(Clone, Copy)]
enum Sequence {
    /// The perft command again, with no new position.
    SecondPerft,
    /// Several new games, with the same case in each.
    NewGames,
}

/// The positions have everything that perft must restore: en passant, castling rights, captures and
/// promotions.
static SEQUENCES: LazyLock<[(LegalCase, Sequence); 4]> = LazyLock::new(|| {
    [
        ("7k/8/8/3pP3/8/8/8/K7 w - d6 0 7", Sequence::SecondPerft),
        ("r3k2r/8/8/8/4Pp2/8/8/R3K2R b KQkq e3 0 7", Sequence::SecondPerft),
        ("1n2k3/P7/8/8/8/8/8/4K2R w K - 3 7", Sequence::SecondPerft),
        ("7k/6p1/8/8/8/8/1P6/K7 w - - 2 7", Sequence::NewGames),
    ]
    .map(|(text, sequence)| (case(text, DEPTH), sequence))
});

/// Returns the cases after which an engine is sent a sequence of further commands.
pub fn sequence_cases() -> Vec<LegalCase> {
    SEQUENCES.iter().map(|(case, _)| case.clone()).collect()
}

impl Dialect {
    /// Sends the case's sequence of commands, if it has one and `answer` is correct. Returns a
    /// failure if the sequence shows a bug.
    pub(super) fn run_sequence(
        &self,
        session: &mut Session,
        case: &LegalCase,
        answer: &Perft,
        time_limit: Duration,
    ) -> Result<(), NoAnswer> {
        let Some((_, sequence)) = SEQUENCES.iter().find(|(known, _)| known == case) else {
            return Ok(());
        };
        if !self.asking.reset.keeps_process() || !answer.agrees(&case.right(Oracle::Fast)) {
            return Ok(());
        }
        let bug = match sequence {
            Sequence::SecondPerft => self.bug_in_second_perft(session, case, answer, time_limit)?,
            Sequence::NewGames => self.bug_in_new_games(session, case, time_limit)?,
        };
        bug.map_or(Ok(()), |bug| Err(Failure { is_tied_to_case: true, ..bug }.into()))
    }

    fn bug_in_second_perft(
        &self,
        session: &mut Session,
        case: &LegalCase,
        first: &Perft,
        time_limit: Duration,
    ) -> Result<Option<Failure>, NoAnswer> {
        if self.asking.position.is_empty() {
            return Ok(None);
        }
        let mut only_perft = self.clone();
        only_perft.asking.position.clear();
        only_perft.asking.interface.new_game = "";
        only_perft.answering.checks_divide = false;
        let second = match only_perft.count(session, case, time_limit) {
            Ok(second) => second.value,
            // An engine may insist on a position before each perft.
            Err(NoAnswer::Failed(_)) => return Ok(None),
            Err(halted) => return Err(halted),
        };
        // The engine may also clear its board after a perft, or go back to the start position.
        let start: Position = Position::START.parse().expect("the start position is valid");
        if [first.total, 0, oracle::nodes(&start, DEPTH)].contains(&second.total) {
            return Ok(None);
        }
        let what = format!(
            "{} when perft is run a second time with no new position. The first answer is correct",
            mistake_in(&second, case)
        );
        let keeps_counter = second.total > first.total && second.rows.is_none();
        let diagnosis = if keeps_counter { Diagnosis::LeftOver } else { Diagnosis::Unmake };
        Ok(Some(Failure::wrong_answer(diagnosis, what)))
    }

    fn bug_in_new_games(
        &self,
        session: &mut Session,
        case: &LegalCase,
        time_limit: Duration,
    ) -> Result<Option<Failure>, NoAnswer> {
        let Some(command) = self.asking.interface.new_game.lines().next() else { return Ok(None) };
        if self.asking.starts_game_for_each_case() {
            return Ok(None);
        }
        let mut in_new_game = self.clone();
        for _ in 0..NEW_GAMES {
            let started = self.start_new_game(session, case);
            let failure = match started.and_then(|()| in_new_game.count(session, case, time_limit))
            {
                Ok(answer) if answer.value.agrees(&case.right(Oracle::Fast)) => continue,
                Ok(answer) => Failure::new(FindingKind::Mismatch, mistake_in(&answer.value, case)),
                Err(NoAnswer::Failed(failure)) => failure,
                Err(halted) => return Err(halted),
            };
            let diagnosis = match failure.kind {
                FindingKind::Crash => Diagnosis::Crash,
                FindingKind::Timeout => Diagnosis::Hang,
                _ => Diagnosis::LeftOver,
            };
            let what = format!(
                "{} after `{command}` was sent again to start another game. It is correct on this \
                 case in its first game",
                failure.what
            );
            return Ok(Some(Failure { what, ..failure }.explained_as(diagnosis)));
        }
        Ok(None)
    }

    /// Starts a game, and waits until the engine is ready, as a GUI does.
    fn start_new_game(&self, session: &mut Session, case: &LegalCase) -> Result<(), NoAnswer> {
        let asking = &self.asking;
        // Clearing a large hash table may take as long as starting does.
        let time_to_start = session.time_to_start();
        let exchange = |process: &mut Process| {
            let new_game = asking.interface.new_game.into();
            asking.send_request(process, new_game, time_to_start, Duration::ZERO);
            let Some(check) = asking.interface.ready_check else { return Ok(()) };
            asking.send_request(process, check.request.into(), time_to_start, Duration::ZERO);
            let mut allowance = Allowance::new(time_to_start);
            loop {
                match process.read_line(&mut allowance) {
                    Ok(line) if check.text_before_reply(&line).is_some() => return Ok(()),
                    Ok(_) => {}
                    Err(silence) => return Err(process.fail_on_silence(silence)),
                }
            }
        };
        let values = asking.values(case, Rights::Shredder);
        session.talk(Slot::Main, |launch| asking.start(launch, &values), exchange)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cases_are_strict() {
        for case in sequence_cases() {
            assert_eq!(case.strict(), Ok(()), "{case:?}");
        }
    }
}
