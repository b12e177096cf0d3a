//! The closing cases, which a program is asked after it has passed a run. No campaign generates
//! them: a very deep perft, very large perfts, and sequences of commands.
//!
//! They come last, so that they do not delay any other finding.

use std::time::{Duration, Instant};

use raydiff_campaign::{Inputs, Watch, execute};
use raydiff_cases::{
    connection::{TestedTarget, ask_one},
    legal::{LegalCase, Perft},
    registry::{Case, Level},
    stream::GivenCase,
};
use raydiff_connect::{TargetSpec, Wanted, sequence_cases};
use raydiff_question::{
    diagnosis::Diagnosis,
    error::{Error, Halt},
    failure::{FindingKind, Reply},
    oracle::{self, Oracle},
    text::{printable, thousands},
    traits::Judge,
};
use raydiff_report::{merge::one_after_another, outcome::Report};
use raydiff_run::{identity::Command, state::Run, verdict::Verdict};

use crate::{
    attempt::Attempts,
    known_routes::with_known_routes,
    prepared::{make_plan, new_run_folder, recorded},
    request::Request,
};

/// A run that the user has limited to fewer cases than this is meant to be quick, and gets no
/// closing cases.
const LEAST_CASES: u64 = 1000;
/// Under `--time`, one large case may take this fraction of the run's time.
const SHARE_OF_TIME: f64 = 0.2;

/// A very deep perft. The pawns are locked, so depth 7 has only 297 leaves. Each king can reach a
/// square in one move or in two, so a perft hash table sees the same position at several depths.
const DEEP_CASE: (&str, u32) = ("7k/5p2/5P1p/7P/p7/P1p5/2P5/K7 w - - 0 1", 7);

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// Perft cases of growing size: FEN, depth, and the expected seconds above which the case is
/// skipped.
const LARGE_CASES: [(&str, u32, f64); 4] = [
    (KIWIPETE, 2, f64::INFINITY),
    // Overflows a 16-bit counter.
    (KIWIPETE, 3, 5.0),
    // Exceeds the six digits that C and C++ print of a double.
    ("r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4", 4, 5.0),
    // An odd count above 2^24, which a float cannot hold exactly.
    ("rnbqkbnr/pppp1ppp/4p3/8/8/4P3/PPPP1PPP/RNBQKBNR w KQkq - 0 2", 5, 1.0),
];
/// The speed of an engine is measured on trees with at least this many leaves.
const LEAVES_TO_TIME: u64 = 1000;
/// A passing report notes it if the largest tree had fewer leaves than this.
const USUAL_LEAVES: u64 = 1_000_000;

/// Asks the closing cases if `report` is a pass, and adds their findings. Any other report is
/// returned unchanged.
pub fn ask_closing_cases(
    request: &Request,
    run: &Run,
    mut report: Report,
    watch: Watch,
) -> Result<Report, Halt> {
    let is_quick = run.budget.cases.is_some_and(|cases| cases < LEAST_CASES);
    if report.verdict() != Verdict::Agree
        || report.is_interrupted
        || is_quick
        || run.identity.chess960
    {
        return Ok(report);
    }
    let most_seconds = run.budget.seconds.map_or(f64::INFINITY, |_| run.seconds * SHARE_OF_TIME);
    for (place, spec) in request.targets.to_compare().into_iter().enumerate() {
        let has_perft = matches!(spec, TargetSpec::Engine(_) | TargetSpec::Script(_))
            && run.targets[place].scope.levels.contains_key(&Level::Legal);
        if !has_perft {
            continue;
        }
        let mut request = request.clone();
        request.targets.specs = vec![spec];
        // Stored as a `check` run with no seed, so that it is never taken for a fuzzing campaign.
        let mut closing_run = request.new_run(Command::Check, None);
        closing_run.connections = vec![run.connections[place].clone()];
        closing_run.shard = run.shard;
        let attempts = Attempts::begin(&request, &closing_run)?;
        closing_run.shard = Default::default();
        // The report so far may hold findings, so it is returned whatever happens here.
        let outcome = match attempts.end(close(&request, closing_run, most_seconds, watch)) {
            Ok(outcome) => outcome,
            Err(Halt::Stopped) => return Ok(Report { is_interrupted: true, ..report }),
            Err(Halt::Error(error)) => {
                report.errors.push(error);
                continue;
            }
        };
        match outcome {
            Outcome::Fails(failing) => report = one_after_another(report, *failing),
            Outcome::Passes { most_leaves } if most_leaves < USUAL_LEAVES => {
                report.targets[place].progress.scope.gaps.push(format!(
                    "a perft of more than {} leaves: the engine is too slow for one",
                    thousands(most_leaves)
                ));
            }
            Outcome::Passes { .. } => {}
        }
    }
    Ok(report)
}

/// The result of one target's closing cases.
enum Outcome {
    Passes { most_leaves: u64 },
    Fails(Box<Report>),
}

fn close(
    request: &Request,
    mut run: Run,
    most_seconds: f64,
    watch: Watch,
) -> Result<Outcome, Halt> {
    let options = with_known_routes(&request.targets, &run);
    let wanted = Wanted::PERFT;
    let targets =
        raydiff_connect::open(&request.targets.specs, &options, wanted, &request.interrupt)?;
    if !targets[0].levels.contains(&Level::Legal) {
        let name = printable(&targets[0].name);
        let cause = format!("{name}: its perft was not found again when it was restarted");
        return Err(Error::CouldNotTest(cause).into());
    }
    let asked = ask_in_turn(&targets[0], most_seconds)?;
    let Some(wrong) = asked.first_wrong else {
        return Ok(Outcome::Passes { most_leaves: asked.most_leaves });
    };

    // A run of these cases shrinks, explains and saves the wrong ones, and applies `--ignore`.
    let mut inputs = Inputs::new::<Vec<GivenCase>>(&request.selection);
    for case in asked.cases {
        let origin = "the closing cases".into();
        inputs.add(GivenCase { case: Case::Legal(case), origin, claim: None })?;
    }
    let mut plan = make_plan(request, inputs, &mut run)?;
    plan.streams.retain(|stream| stream.given.count() > 0);
    for stream in &mut plan.streams {
        stream.limit = Some(stream.given.count());
    }
    let mut report = recorded(request, plan, &mut run, None, |plan, run| execute(plan, run, watch));
    if report.is_interrupted && report.findings.is_empty() {
        return Err(Halt::Stopped);
    }
    if report.findings.is_empty() && report.errors.is_empty() {
        let is_excused = !report.ignored.is_empty() || !report.inherited.is_empty();
        // A single timeout may be caused by a busy machine.
        if is_excused || wrong.kind == FindingKind::Timeout {
            return Ok(Outcome::Passes { most_leaves: asked.most_leaves });
        }
        return Err(Error::CouldNotTest(format!(
            "{} failed once on \"{}\" at depth {}, and was correct when asked again",
            printable(&targets[0].name),
            wrong.case.start,
            wrong.case.depth
        ))
        .into());
    }
    // Store the failure as a run of its own, so that `report` does not show a pass either.
    report.folders.extend(new_run_folder(request, &mut run)?.map(|folder| folder.path));
    Ok(Outcome::Fails(Box::new(report)))
}

/// The closing cases that one target was asked.
#[derive(Default)]
struct Asked {
    cases: Vec<LegalCase>,
    first_wrong: Option<Wrong>,
    /// The leaves of the largest tree.
    most_leaves: u64,
}

struct Wrong {
    case: LegalCase,
    kind: FindingKind,
}

/// Asks the small cases, and then as many large ones as the target's speed allows.
fn ask_in_turn(tested: &TestedTarget, most_seconds: f64) -> Result<Asked, Halt> {
    let mut target = (tested.connect)();
    let mut asked = Asked::default();
    let deep = own_case(DEEP_CASE.0, DEEP_CASE.1);
    let small =
        [deep.clone()].into_iter().chain(sequence_cases()).map(|case| (case, f64::INFINITY));
    let large =
        LARGE_CASES.map(|(fen, depth, seconds)| (own_case(fen, depth), seconds.min(most_seconds)));
    // The time of the quickest answer is taken as the fixed overhead of asking.
    let mut least_time = Duration::MAX;
    let mut seconds_per_leaf = 0.0;
    for (case, seconds) in small.chain(large) {
        let is_large = seconds.is_finite();
        let leaves = oracle::nodes(&case.start, case.depth);
        if is_large && asked.first_wrong.is_some() || seconds_per_leaf * leaves as f64 > seconds {
            break;
        }
        let started = Instant::now();
        let reply = ask_one(&mut *target, &case)?;
        let took = started.elapsed();
        least_time = least_time.min(took);
        // The time of a small tree is mostly that of other commands, such as `ucinewgame`.
        if leaves >= LEAVES_TO_TIME {
            seconds_per_leaf = (took - least_time).as_secs_f64() / leaves as f64;
        }
        if case == deep && is_refusal(&case, &reply) {
            continue;
        }
        let kind = match reply {
            Ok(answer) if answer.agrees(&case.right(Oracle::Fast)) => None,
            Ok(_) => Some(FindingKind::Mismatch),
            Err(failure) => Some(failure.kind),
        };
        if let Some(kind) = kind {
            asked.first_wrong.get_or_insert(Wrong { case: case.clone(), kind });
        }
        asked.most_leaves = asked.most_leaves.max(leaves);
        asked.cases.push(case);
    }
    Ok(asked)
}

/// An engine may refuse a great depth: with a message, by exiting, or by counting less deep.
fn is_refusal(case: &LegalCase, reply: &Reply<Perft>) -> bool {
    match reply {
        Ok(answer) => {
            let lower_totals = (1..case.depth).map(|depth| oracle::nodes(&case.start, depth));
            lower_totals.chain([0]).any(|total| total == answer.total)
        }
        Err(failure) if failure.kind == FindingKind::Crash => !failure.is_death_by_signal,
        Err(failure) => {
            failure.kind == FindingKind::Garbled || failure.diagnosis == Some(Diagnosis::NoAnswer)
        }
    }
}

fn own_case(fen: &str, depth: u32) -> LegalCase {
    LegalCase::parse(fen, false, depth).expect("raydiff's own cases are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_of_a_lower_depth_is_a_refusal_and_any_other_is_wrong() {
        let deep = own_case(DEEP_CASE.0, DEEP_CASE.1);
        let refuses = |total| is_refusal(&deep, &Ok(Perft { total, rows: None }));
        let at_depth_six = oracle::nodes(&deep.start, 6);
        assert_eq!([0, at_depth_six, at_depth_six + 1].map(refuses), [true, true, false]);
    }

    #[test]
    fn each_case_is_strict_and_passes_the_limit_that_it_is_for() {
        let leaves = |fen, depth| {
            let case = own_case(fen, depth);
            assert_eq!(case.strict(), Ok(()));
            oracle::nodes(&case.start, depth)
        };
        assert_eq!(leaves(DEEP_CASE.0, DEEP_CASE.1), 297);
        let large = LARGE_CASES.map(|(fen, depth, _)| leaves(fen, depth));
        assert_eq!(large, [2039, 97_862, 1_272_509, 25_831_543]);
    }
}
