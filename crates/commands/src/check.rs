//! `check`: the gate, on the user's corpus and targets.

use std::path::Path;

use raydiff_campaign::{Gate, Inputs, Watch};
use raydiff_core::{
    error::Halt, report::outcome::Report, run::identity::Command, stream::GivenCase,
};
use raydiff_corpus::folder::{read_cases, read_named_corpus};

use crate::{
    position_sweep::{name_the_sweep, unswept_targets},
    prepared::{make_plan, new_run_folder, recorded},
    request::Request,
};

/// The corpus where the user names none, if it exists.
const DEFAULT_CORPUS: &str = "corpus";

/// Runs the gate.
pub fn check(
    request: &Request,
    gate: Gate,
    corpus: Option<&Path>,
    watch: Watch,
) -> Result<Report, Halt> {
    let mut inputs = Inputs::new::<Vec<GivenCase>>(&request.selection);
    if let Some(corpus) = corpus {
        inputs.add_corpus(&corpus.to_string_lossy(), read_named_corpus(corpus)?)?;
    } else if Path::new(DEFAULT_CORPUS).is_dir() {
        inputs.add_corpus(DEFAULT_CORPUS, read_cases(Path::new(DEFAULT_CORPUS))?)?;
    }
    let mut run = request.new_run(Command::Check, Some(gate.seed));
    let plan = make_plan(request, inputs, &mut run)?;
    let folder = new_run_folder(request, &mut run)?;
    let unswept = unswept_targets(&plan.targets);
    let mut report = recorded(request, plan, folder, |plan| gate.run(plan, run, watch));
    name_the_sweep(&mut report, &unswept);
    Ok(report)
}
