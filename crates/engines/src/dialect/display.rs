//! Asks an engine for its FEN and its key, through the command with which it shows its board.

use std::time::Duration;

use raydiff_core::{
    failure::{FindingKind, NoAnswer},
    offers::{Offer, Offers},
    questions::{
        legal::LegalCase,
        state::{Ask, Line, StateAnswer, StateCase},
    },
};

use super::{
    asking::{Asking, Rights},
    count::Dialect,
    interface::ReadyCheck,
};
use crate::{
    launch::Launch,
    output::shown::Shown,
    process::{
        limits::{Allowance, Silence},
        running::Process,
    },
    session::{Session, Slot},
    timeouts::{CaseSize, time_for_moves},
};

/// An engine's command that shows its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// The command.
    pub command: &'static str,
    /// Which of the FEN and the key it prints.
    pub offers: Offers,
}

impl Display {
    /// The answer to a case that asks for one FEN or one key.
    pub fn answer(
        self,
        dialect: &Dialect,
        session: &mut Session,
        case: &StateCase,
    ) -> Result<StateAnswer, NoAnswer> {
        let usual_limit = session.timeouts.limit_for(CaseSize::Shallow);
        let time_limit = time_for_moves(usual_limit, case.line.steps.len());
        let exchange = |process: &mut Process| {
            let ready_check = dialect.asking.interface.ready_check;
            let mut shown = Shown::default();
            if let Err(silence) = self.listen(process, ready_check, time_limit, &mut shown) {
                return Err(process.fail_on_silence(silence));
            }
            self.pick_answer(process, shown, &case.ask)
        };
        // What follows a board could be taken for a count, so counting has another process.
        self.send(dialect, session, Slot::Second, &case.line, exchange)
    }

    /// Sets a line up, sends the command, and leaves the reading to `exchange`.
    pub fn send<T>(
        self,
        dialect: &Dialect,
        session: &mut Session,
        slot: Slot,
        line: &Line,
        exchange: impl FnOnce(&mut Process) -> Result<T, NoAnswer>,
    ) -> Result<T, NoAnswer> {
        let asking = Asking { perft: self.command.into(), ..dialect.asking.clone() };
        let interface = &asking.interface;
        let case = LegalCase { start: line.start, moves: line.standing_moves(), depth: 1 };
        let rights = dialect.rights.first().copied();
        let values = asking.values(&case, rights.unwrap_or(Rights::Shredder));
        let switch = match rights {
            None => "",
            Some(_) if line.start.chess960 => interface.chess960_on,
            Some(_) => interface.chess960_off,
        };
        let request = asking.request(&values, switch) + interface.nudge;

        let time_to_start = session.time_to_start();
        let start = |launch: &Launch| asking.start(launch, &values);
        let send_and_read = |process: &mut Process| {
            asking.send_request(process, request, time_to_start);
            exchange(process)
        };
        let answer = if asking.reset.keeps_process() {
            session.talk(slot, start, send_and_read)?
        } else {
            session.run_once(start, send_and_read)?
        };
        Ok(answer.value)
    }

    /// Reads until the engine says that it is ready. Where it cannot say so, until all is shown.
    pub fn listen(
        self,
        process: &mut Process,
        ready_check: Option<ReadyCheck>,
        time_limit: Duration,
        shown: &mut Shown,
    ) -> Result<(), Silence> {
        let mut allowance = Allowance::new(time_limit);
        loop {
            let line = process.read_line(&mut allowance)?;
            let before_reply = ready_check.and_then(|check| check.text_before_reply(&line));
            shown.read(before_reply.unwrap_or(&line));
            let has_all = (shown.fen.is_some() || !self.offers.has(Offer::Fen))
                && (shown.key.is_some() || !self.offers.has(Offer::Key));
            if before_reply.is_some() || ready_check.is_none() && has_all {
                return Ok(());
            }
        }
    }

    fn pick_answer(
        self,
        process: &mut Process,
        shown: Shown,
        ask: &Ask,
    ) -> Result<StateAnswer, NoAnswer> {
        let answer = match ask {
            Ask::Fen => shown.fen.map(StateAnswer::Fen),
            _ => shown.key.map(StateAnswer::Key),
        };
        match (answer, shown.bad_fen) {
            (Some(answer), _) => Ok(answer),
            (None, Some(line)) if *ask == Ask::Fen => Err(process.fail_on_garbled_line(&line)),
            (None, _) => {
                let what = format!("printed no {} for `{}`", ask.word(), self.command);
                Err(process.fail(FindingKind::Garbled, what))
            }
        }
    }
}
