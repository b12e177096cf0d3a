//! Finds out how an engine is asked for perft.
//!
//! Each command is tried in a process of its own, since a wrong one may start an endless search.
//! A dialect is known by the shape of its answers, not by their being right: the engine may be buggy.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use super::{
    Halt, Trouble, ask, divide,
    process::{Allowance, Process, Silence},
    reply::Said,
    uci::{Dialect, Engine, Uci, opening, question},
};
use crate::{
    Error,
    case::{Case, LegalCase},
    oracle,
    text::{excerpt, join},
};

/// In order of preference.
const COMMANDS: [&str; 8] = [
    "go perft {}",
    "go perft divide {}",
    "splitperft {}",
    "simpleperft {}",
    "divide {}",
    "go divide {}",
    "perft divide {}",
    "perft {}",
];
/// Quiet positions whose counts are far from the start position's, and from each other's.
const PROBES: [(&str, u32); 3] = [
    ("4k3/7p/8/8/8/8/1P6/4K3 w - - 0 1", 1),
    ("1n2k3/pp4pp/2q5/8/8/8/5PPP/3R2K1 b - - 0 1", 1),
    ("4k3/7p/8/8/8/8/1P6/4K3 w - - 0 1", 2),
];
/// A Chess960 position in which castling is legal, and another move than in standard chess.
const CASTLING_PROBE: &str = "1k6/p7/8/8/8/8/P7/1K4R1 w G - 0 1";
/// How long a silent engine is waited for after `readyok`, where there is no need to be sure.
const BRIEF: Duration = Duration::from_millis(300);
/// The same, before a command is given up for good.
const PATIENT: Duration = Duration::from_secs(2);

fn probe((fen, depth): (&str, u32)) -> LegalCase {
    LegalCase::new(fen.parse().expect("the probes are valid"), depth)
}

/// What an engine printed for one probe.
#[derive(Default)]
struct Output {
    rows: u64,
    leaves: u64,
    totals: Vec<(String, u64)>,
    /// The lines that are neither.
    others: Vec<String>,
    rows_before_ready: bool,
    /// Whether it has quoted the command, as an engine does with one that it does not know.
    echoed: bool,
    /// How long it was waited for in vain, if it never got ready again.
    silence: Option<Duration>,
}

impl Output {
    fn adds_up_to(&self, nodes: u64) -> bool {
        self.rows > 0 && (nodes == self.leaves || nodes == self.rows)
    }

    /// The place of the total that its rows add up to, or else of the likeliest.
    fn total(&self, right: u64) -> Option<usize> {
        let named = |label: &str| !label.starts_with("info") && !label.contains("sec");
        (0..self.totals.len()).rev().max_by_key(|&place| {
            let (label, nodes) = &self.totals[place];
            (self.adds_up_to(*nodes), *nodes == right, named(label))
        })
    }

    /// Whether it holds a count beyond doubt.
    fn has_counted(&self, right: u64) -> bool {
        let counts = |nodes: u64| self.adds_up_to(nodes) || nodes == right;
        self.totals.iter().any(|(label, nodes)| counts(*nodes) && !label.starts_with("info"))
    }

    /// What it did in place of counting, as the end of a sentence that starts "it".
    fn complaint(&self) -> Option<String> {
        let silent = self.silence.map(|time| {
            format!("gave no answer in {:.1} s; --timeout allows more", time.as_secs_f64())
        });
        let line = self.others.last().filter(|_| !self.echoed);
        silent.or(line.map(|line| format!("printed \"{}\", and no count", excerpt(line))))
    }
}

/// A command that works.
struct Found {
    dialect: Dialect,
    /// How many probes it got right. That only chooses between commands.
    right: usize,
}

struct Trial<'a> {
    engine: &'a Engine,
    command: &'a str,
    /// Whether another command has been found meanwhile, so that a long wait is of no use.
    settled: &'a AtomicBool,
}

impl Trial<'_> {
    fn listen(
        &self,
        process: &mut Process,
        case: &LegalCase,
        right: u64,
    ) -> Result<Output, Trouble> {
        process.send(question(self.command, case) + "isready\n");
        let (mut output, mut ready, mut quiet) = (Output::default(), false, Duration::ZERO);
        let mut allowance = Allowance::new(Duration::ZERO);
        for _ in 0..2000 {
            let step = Duration::from_millis(20);
            allowance.time = step;
            let line = match process.line(&mut allowance) {
                Ok(line) => line,
                Err(Silence::TimedOut(_)) => {
                    quiet += step;
                    // `readyok` can overtake the answer.
                    let limit = match ready {
                        true if !output.totals.is_empty() => step,
                        _ if self.settled.load(Ordering::Relaxed) => BRIEF,
                        true => PATIENT,
                        false => self.engine.launch.timeout.max(PATIENT),
                    };
                    if quiet >= limit {
                        return Ok(Output { silence: (!ready).then_some(limit), ..output });
                    }
                    continue;
                }
                Err(silence) => return Err(process.trouble(silence)),
            };
            quiet = Duration::ZERO;
            let echoes = line.contains(&self.command.replace("{}", &case.depth.to_string()));
            output.echoed |= echoes;
            match divide::read(&line, case) {
                // "Unknown command: perft 1"
                Said::Total { nodes, .. } if echoes && nodes == u64::from(case.depth) => {}
                Said::Row(_, leaves) => {
                    (output.rows, output.leaves) =
                        (output.rows + 1, output.leaves.saturating_add(leaves));
                    output.rows_before_ready = !ready;
                }
                Said::Total { label, nodes, depth }
                    if depth.is_none_or(|d| d == u64::from(case.depth)) =>
                {
                    output.totals.push((label, nodes));
                }
                // Some engines end every `go` with a best move.
                Said::Searching if !output.has_counted(right) => break,
                Said::Ready => ready = true,
                Said::Other => output.others.push(line),
                _ => {}
            }
        }
        Ok(Output::default())
    }

    /// The dialect, or else what went wrong, if that is worth telling.
    fn run(&self, probes: [usize; 3]) -> Result<Result<Found, Option<String>>, Halt> {
        let (mut process, mut failure) = (None, None);
        let (mut dialect, mut totals, mut right) = (None::<Dialect>, [None; 3], 0);
        for place in probes {
            let case = probe(PROBES[place]);
            let running = match &mut process {
                Some(running) => running,
                none => none.insert(self.engine.start()?.0),
            };
            let expected = oracle::nodes(&case.start, case.depth);
            let output = match self.listen(running, &case, expected) {
                Ok(output) => output,
                Err(Trouble::Halt(halt)) => return Err(halt),
                Err(Trouble::Failed(failed)) => {
                    // A crash may be the very bug that we are here to find: try the next position.
                    (process, failure) = (None, Some(failed.described()));
                    continue;
                }
            };
            let from_total = &output.totals[output.total(expected).unwrap_or(0)..];
            let total = from_total.first();
            if total.is_none() && !output.rows_before_ready {
                failure = failure.or(output.complaint());
                break;
            }
            let nodes = total.map_or(output.leaves, |total| total.1);
            (totals[place], right) = (Some(nodes), right + usize::from(nodes == expected));
            let label = total.map(|total| &total.0);
            let alike = |totals: &[(String, u64)], label: Option<&String>| {
                totals.iter().filter(|total| Some(&total.0) == label).count()
            };
            let known = dialect.get_or_insert(Dialect {
                command: self.command.to_owned(),
                total: label.cloned(),
                total_from_end: alike(from_total, label).saturating_sub(1),
                ends_at_ready: false,
                divides: false,
                asides: Vec::new(),
            });
            known.divides |= output.rows > 0;
            known.ends_at_ready |= alike(&output.totals, known.total.as_ref()) != 1;
            // Where rows are wanting, a line that was not understood may be one of them.
            if output.rows == 0 || output.adds_up_to(nodes) {
                known.asides.extend(output.others.iter().map(|line| opening(line)));
            }
        }
        Ok(match (dialect, totals) {
            (None, _) => Err(failure),
            (_, [Some(20), Some(20), _]) => {
                Err(Some("counted from the start position, whatever `position` said".into()))
            }
            // A number that is the same for every position, or at every depth, is no count.
            (Some(dialect), [Some(one), Some(other), _]) if one == other && !dialect.divides => {
                Err(failure)
            }
            (Some(_), [Some(one), _, Some(deeper)]) if one == deeper && right == 0 && one == 1 => {
                Err(failure)
            }
            (Some(dialect), _) => Ok(Found { dialect, right }),
        })
    }
}

/// The user's command as a template: the depth goes in place of `{}`, `{depth}` or `N`, or last.
fn template(command: &str) -> String {
    let words = command.split_whitespace().map(|word| if word == "N" { "{}" } else { word });
    let command = join(words, " ").replace("{depth}", "{}");
    if command.contains("{}") { command } else { command + " {}" }
}

/// The engine's dialect: that of `command` if there is one, else the best that it knows.
pub(super) fn detect(engine: &Engine, command: Option<&str>) -> Result<Dialect, Halt> {
    let commands =
        command.map_or(COMMANDS.map(String::from).to_vec(), |command| vec![template(command)]);
    // Most engines know the first command, and then no other process is started.
    let first =
        Trial { engine, command: &commands[0], settled: &AtomicBool::new(true) }.run([0, 1, 2])?;
    let settled = AtomicBool::new(false);
    if let Ok(Found { dialect, right }) = &first
        && (dialect.divides && *right > 0 || command.is_some())
    {
        return Ok(dialect.clone());
    }
    let trials: Vec<_> = thread::scope(|scope| {
        let run = |command| {
            // Another position first, in case the engine hangs on the one above.
            let outcome = Trial { engine, command, settled: &settled }.run([1, 0, 2]);
            settled
                .fetch_or(matches!(&outcome, Ok(Ok(found)) if found.right > 0), Ordering::Relaxed);
            outcome
        };
        let threads: Vec<_> =
            commands.iter().map(|command| scope.spawn(move || run(command))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap_or(Ok(Err(None)))).collect()
    });
    let (mut found, mut complaints) = (Vec::from_iter(first.ok()), String::new());
    for (command, trial) in commands.iter().zip(trials) {
        match trial {
            Ok(Ok(one)) => found.push(one),
            Ok(Err(Some(what))) if !complaints.contains(&what) => {
                complaints += &format!("\nOn `{}` it {what}", command.replace("{}", "N"))
            }
            Err(Halt::Stopped) => return Err(Halt::Stopped),
            _ => {}
        }
    }
    let best = found.into_iter().rev().max_by_key(|found| (found.right > 0, found.dialect.divides));
    best.map(|found| found.dialect).ok_or_else(|| {
        let tried = join(commands.iter().map(|command| format!("`{}`", command.replace("{}", "N"))), ", ");
        Halt::Error(Error::CouldNotTest(format!(
            "it has no perft command that works; tried {tried}.\n\
             Add `go perft N`: print a line such as `e2e4: 20` for each legal move, then \
             `Nodes searched: 400`. If it has another command, name it with --perft-command.{complaints}"
        )))
    })
}

/// Whether an engine that does not offer `UCI_Chess960` plays it all the same.
pub(super) fn plays_chess960(engine: &Arc<Engine>, dialect: &Dialect) -> Result<bool, Halt> {
    let case = probe((CASTLING_PROBE, 1));
    let answer =
        ask(&mut Uci::new(Arc::clone(engine), dialect.clone()), &Case::Legal(case.clone()))?;
    let with_rook = |mv: raydiff_board::Move| case.start.castling.has(mv.to);
    Ok(answer.perft().is_some_and(|perft| {
        perft.moves().any(with_rook) || perft.total == oracle::nodes(&case.start, 1)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probes_are_strict() {
        for entry in PROBES.into_iter().chain([(CASTLING_PROBE, 1)]) {
            assert_eq!(probe(entry).strict(), Ok(()));
        }
    }

    #[test]
    fn a_command_gets_its_depth() {
        for command in ["go split", "go  split N", "go split {depth}", "go split {}"] {
            assert_eq!(template(command), "go split {}");
        }
    }
}
