//! After a replay: gives the stored runs what it has made of the cases that they left unshrunk.

use std::path::Path;

use raydiff_cases::{diagnosed::DiagnosedCase, registry::Case};
use raydiff_question::error::Error;
use raydiff_run::state::Run;
use raydiff_store::{
    case_folder::CaseFolder,
    layout::runs_folder,
    run_folder::RunFolder,
    stored_runs::{find_runs, read_run},
};

/// A case that was replayed, and that the replay has shrunk and diagnosed.
pub struct Finished<'a> {
    /// As on the command line.
    pub target: &'a str,
    /// The case of its file.
    pub replayed: &'a Case,
    /// What it has become.
    pub result: &'a DiagnosedCase,
}

/// Puts each result in the place of its unshrunk case, in every run of this output folder that is
/// not going. The file of the unshrunk case is then removed.
pub fn finish_stored_cases(out: &Path, all: &[Finished]) -> Result<(), Error> {
    for folder in find_runs(&runs_folder(out))? {
        let mut stored = read_run(folder.clone())?;
        if stored.is_running || finish(&mut stored.run, all).is_empty() {
            continue;
        }
        // It is read again under the lock, since it may have been resumed meanwhile.
        let locked = RunFolder::lock(folder.clone())?;
        let mut run = read_run(folder)?.run;
        let replaced = finish(&mut run, all);
        locked.save(&run)?;
        for (target, unshrunk) in replaced {
            CaseFolder::in_output(out).discard(target, &unshrunk);
        }
    }
    Ok(())
}

/// Returns the unshrunk cases that were replaced, each with its target.
fn finish<'a>(run: &mut Run, all: &[Finished<'a>]) -> Vec<(&'a str, DiagnosedCase)> {
    let mut replaced = Vec::new();
    for (key, entry) in &mut run.tally.entries {
        let target = &run.identity.targets[key.target];
        for saved in entry.saved.iter_mut().filter(|saved| !saved.diagnosed.is_shrunk) {
            let is_its =
                |it: &&Finished| it.target == target && *it.replayed == saved.diagnosed.case;
            if let Some(finished) = all.iter().find(is_its) {
                let unshrunk = std::mem::replace(&mut saved.diagnosed, finished.result.clone());
                replaced.push((finished.target, unshrunk));
            }
        }
    }
    replaced
}
