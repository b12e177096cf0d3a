//! `suite` and `debug`: perft at the user's positions and depths.

use std::path::{Path, PathBuf};

use raydiff_board::Position;

use super::{Inputs, Settings, Watch, reported};
use crate::{
    Error,
    case::{Case, LegalCase, Level},
    generate::Given,
    read::{Columns, question},
    report::Report,
    target::Halt,
    text::{counted, thousands},
};

/// The depth at which a position with no count is compared, unless `--max-depth` is lower.
const UNCOUNTED_DEPTH: u32 = 3;

/// A suite run's own options.
#[derive(Clone, Debug)]
pub struct Suite {
    /// The files; `-` is standard input.
    pub files: Vec<PathBuf>,
    /// Deeper counts are skipped.
    pub max_depth: u32,
    /// What unlabelled numbers mean, where a file leaves that open.
    pub columns: Option<Columns>,
}

fn legal_inputs(settings: &Settings) -> Result<Inputs, Error> {
    let refusal =
        || Error::Input("perft is a question of the legal level, which --level leaves out".into());
    settings.wants(Level::Legal).then(Inputs::default).ok_or_else(refusal)
}

/// Runs perft suites, and debugs what fails.
pub fn suite(settings: &Settings, options: &Suite, watch: Watch) -> Report {
    reported((|| {
        let mut inputs = legal_inputs(settings)?;
        options.files.iter().try_for_each(|path| read(&mut inputs, settings, options, path))?;
        if inputs.count() == 0 {
            let cause = format!(
                "nothing was compared: every count is deeper than --max-depth {}",
                options.max_depth
            );
            return Err(Error::CouldNotTest(cause).into());
        }
        settings.run_given("suite", inputs, watch)
    })())
}

fn read(
    inputs: &mut Inputs,
    settings: &Settings,
    options: &Suite,
    path: &Path,
) -> Result<(), Halt> {
    let (mut within, mut deeper, mut only_deeper, mut uncounted) = (0, 0, 0, 0);
    let (used, unused) =
        inputs.read_file(settings, (path, options.columns), |inputs, origin, entry| {
            let (position, mut counts) =
                match entry.position.and_then(|position| Ok((position, entry.counts?))) {
                    Ok(read) => read,
                    Err(cause) => return Ok(Err(cause)),
                };
            let start =
                Position { chess960: position.chess960 || settings.options.chess960, ..position };
            // Depth 0 is always 1, and asks nothing of a generator.
            counts.retain(|&count| count != (0, 1));
            if counts.iter().any(|count| count.0 == 0) {
                return Ok(Err("the count at depth 0 can only be 1".into()));
            }
            let shallow = counts.iter().filter(|count| count.0 <= options.max_depth.into());
            let mut asked: Vec<_> =
                shallow.map(|&(depth, nodes)| (depth as u32, Some(nodes))).collect();
            (within, deeper) =
                (within + asked.len() as u64, deeper + (counts.len() - asked.len()) as u64);
            only_deeper += u64::from(asked.is_empty() && !counts.is_empty());
            uncounted += u64::from(counts.is_empty());
            asked.extend(
                counts.is_empty().then_some((UNCOUNTED_DEPTH.min(options.max_depth), None)),
            );
            for (depth, claim) in asked {
                inputs.add(
                    settings,
                    Given {
                        case: Case::Legal(LegalCase::new(start, depth)),
                        origin: origin.into(),
                        claim,
                    },
                )?;
            }
            Ok(Ok(()))
        })?;
    let parts = [
        (
            deeper,
            format!(
                "{} skipped as deeper than --max-depth {}",
                thousands(deeper),
                options.max_depth
            ),
        ),
        (only_deeper, format!("{} had only deeper ones", counted(only_deeper, "position"))),
        (
            uncounted,
            format!(
                "{} had none, and raydiff's own at depth {} stand in",
                counted(uncounted, "position"),
                UNCOUNTED_DEPTH.min(options.max_depth)
            ),
        ),
        (unused, format!("{} not used", counted(unused, "line"))),
    ];
    let rest: String =
        parts.into_iter().filter(|part| part.0 > 0).map(|part| format!("; {}", part.1)).collect();
    inputs.remarks.push(format!(
        "{}: {} with {} to compare{rest}",
        path.display(),
        counted(used, "position"),
        counted(within, "count")
    ));
    Ok(())
}

/// Follows a wrong perft down to its cause.
pub fn debug(settings: &Settings, fen: &str, depth: u32, watch: Watch) -> Report {
    reported((|| {
        let (case, mut inputs) = (
            Case::Legal(question(fen, settings.options.chess960, depth)?),
            legal_inputs(settings)?,
        );
        inputs.add(
            settings,
            Given { case, origin: format!("the position given, at depth {depth}"), claim: None },
        )?;
        settings.run_given("debug", inputs, watch)
    })())
}
