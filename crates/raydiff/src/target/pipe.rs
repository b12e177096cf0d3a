//! A program that speaks the line protocol.

use std::time::{Duration, Instant};

use raydiff_board::{Bitboard, Color, Move};

use super::{
    Asked, Halt, Haste, Question, Target, Trouble,
    line::{Handshake, Line},
    lists::by_lists,
    patience::Patience,
    process::{Allowance, Launch, Process},
    uci::position_text,
};
use crate::{
    answer::{Kind, MoveSet, Perft},
    case::{AttacksCase, LegalCase, Level, SlidesCase},
    oracle::Oracle,
    text::excerpt,
};

/// How long a line too many is waited for, after an empty answer that is wrong.
const STRAGGLER: Duration = Duration::from_millis(250);
/// After so many such waits in vain, its empty answers are taken at their word.
const TRUSTED_AFTER: u32 = 3;

/// What an adapter says that it can do.
pub(super) struct Greeting {
    pub levels: Vec<Level>,
    pub chess960: bool,
}

/// Starts an adapter, in Chess960 if that is asked for.
pub(super) fn start(launch: &Launch, chess960: bool) -> Result<(Process, Greeting), Halt> {
    launch.greeted(&[], |process| {
        let advice = "Does it flush its output after each line? A UCI engine is -t uci:COMMAND.";
        let mut handshake = Handshake::new(launch, advice);
        // Lines before the one that is wanted are a runtime's or a build tool's banner.
        let is_reply = |line: &str, wanted: &str| line.split_whitespace().next() == Some(wanted);
        let ready = handshake.step(process, ("raydiff 1", "ready"), is_reply)?;
        if chess960 {
            handshake.step(process, ("chess960 on", "ok"), is_reply)?;
        }
        let offers = |name: &str| ready.split_whitespace().any(|word| word == name);
        let levels: Vec<_> = Level::ALL.into_iter().filter(|level| offers(level.name())).collect();
        if levels.is_empty() {
            let what = format!(
                "said \"{}\" and named no level; say `ready slides`, for one",
                excerpt(&ready)
            );
            return Err(process.failure(Kind::Garbled, what));
        }
        Ok(Greeting { levels, chess960: offers("chess960") })
    })
}

pub(super) struct Pipe {
    launch: Launch,
    /// The protocol cannot turn Chess960 off, so each variant has its own process.
    lines: [Line; 2],
    latest: usize,
    patience: Patience,
    /// How often in a row an empty answer has turned out to be meant.
    meant: u32,
}

impl Pipe {
    pub fn new(launch: Launch) -> Self {
        Self {
            patience: Patience::new(launch.timeout),
            launch,
            lines: [Line::new(""), Line::new("")],
            latest: 0,
            meant: 0,
        }
    }

    /// Sends every question at once, then reads an answer for each, and sees that no more follow.
    fn batch<Q: Question>(
        &mut self,
        chess960: bool,
        (cases, out): (&[Q], &mut Vec<Q::Reply>),
        write: impl Fn(&Q) -> String,
        read: impl Fn(&Q, &str) -> Option<Q::Reply>,
    ) -> Asked {
        self.latest = usize::from(chess960);
        let Self { launch, patience, meant, .. } = self;
        let talk = |process: &mut Process| -> Result<(), Trouble> {
            let (started, mut blank) = (Instant::now(), None);
            process.send(cases.iter().map(write).collect());
            for case in cases {
                let mut allowance = Allowance::new(patience.allowed(None));
                let line =
                    process.line(&mut allowance).map_err(|silence| process.trouble(silence))?;
                let reply = read(case, line.trim()).ok_or_else(|| process.garbled(&line))?;
                if blank.is_none()
                    && line.is_empty()
                    && !Q::agrees(&reply, &case.right(Oracle::Fast))
                {
                    blank = Some(out.len());
                }
                out.push(reply);
            }
            patience.answered(None, started.elapsed() / cases.len().max(1) as u32);

            let doubted = blank.is_some() && *meant < TRUSTED_AFTER;
            let wait = if doubted { STRAGGLER } else { Duration::ZERO };
            if cases.is_empty() || process.line(&mut Allowance::new(wait)).is_err() {
                *meant += u32::from(doubted);
                return Ok(());
            }
            // From a stray empty line on, each answer was to the question before.
            out.truncate(blank.unwrap_or(out.len() - 1));
            *meant = 0;
            let what = "printed more than one line for a question; an empty line counts too";
            Err(process.failure(Kind::Garbled, what.into()))
        };
        self.lines[self.latest]
            .exchange(|| Ok(start(launch, chess960)?.0), talk)
            .inspect_err(|trouble| self.patience.failed(trouble))
    }
}

fn moves(line: &str) -> Option<Vec<Move>> {
    line.split_whitespace().map(|word| word.parse().ok()).collect()
}

impl Target for Pipe {
    fn attacks(&mut self, cases: &[AttacksCase], out: &mut Vec<Bitboard>) -> Asked {
        let write = |case: &AttacksCase| {
            let letter = case.slider.role().of(Color::White).letter();
            format!("attacks {letter} {} {:016x}\n", case.square, case.occupied.0)
        };
        self.batch(false, (cases, out), write, |_, line| {
            let digits = line.strip_prefix("0x").or(line.strip_prefix("0X")).unwrap_or(line);
            u64::from_str_radix(digits, 16).ok().map(Bitboard)
        })
    }

    fn slides(&mut self, cases: &[SlidesCase], out: &mut Vec<MoveSet>) -> Asked {
        let write = |case: &SlidesCase| format!("slides {} {}\n", case.board(), case.square());
        self.batch(false, (cases, out), write, |case, line| {
            Some(MoveSet::from_moves(case.square(), moves(line)?))
        })
    }

    fn legal(&mut self, cases: &[LegalCase], out: &mut Vec<Perft>) -> Asked {
        by_lists(cases, out, &mut |cases, out| {
            cases.chunk_by(|a, b| a.start.chess960 == b.start.chess960).try_for_each(|run| {
                let write = |case: &LegalCase| format!("legal {}\n", position_text(case));
                let read = |_: &LegalCase, line: &str| {
                    Some(Perft::divided(moves(line)?.into_iter().map(|mv| (mv, 1))))
                };
                self.batch(run[0].start.chess960, (run, out), write, read)
            })
        })
    }

    fn restart(&mut self) {
        self.lines.iter_mut().for_each(Line::hang_up);
    }

    fn set_haste(&mut self, haste: Haste) {
        self.patience.haste = haste;
    }

    fn conversation(&self) -> String {
        self.lines[self.latest].conversation()
    }
}
