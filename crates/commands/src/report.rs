//! `report`: one report of the runs that some folders hold.

use std::{
    collections::{BTreeSet, HashSet},
    path::PathBuf,
    time::{Duration, UNIX_EPOCH},
};

use raydiff_core::{
    error::{Error, Halt},
    report::{
        merge::{StoredRun, merge},
        outcome::Report,
    },
    run::state::Run,
    text::printable,
};
use raydiff_engines::TargetSpec;
use raydiff_store::{
    attempts::read_attempts,
    case_folder::CaseFolder,
    layout::output_of_run,
    replays::read_replays,
    stored_runs::{find_runs, read_run},
};

use crate::finding_files::complete_report;

/// Merges every run at or below these folders.
pub fn report(folders: &[PathBuf]) -> Result<Report, Halt> {
    let mut report = stored_report(folders)?;
    discount_rebuilt_targets(&mut report);
    Ok(report)
}

pub(crate) fn stored_report(folders: &[PathBuf]) -> Result<Report, Error> {
    let runs = read_runs(folders)?;
    let outputs: BTreeSet<&PathBuf> = runs.iter().map(|run| &run.out).chain(folders).collect();
    let mut replays = Vec::new();
    let mut attempts = Vec::new();
    for output in outputs {
        replays.extend(read_replays(output)?);
        attempts.extend(read_attempts(output)?);
    }
    let all_runs: Vec<&Run> = runs.iter().map(|stored| &stored.run).collect();
    let objections: Vec<Error> =
        attempts.iter().filter_map(|attempt| attempt.objection(&all_runs)).collect();
    let mut report = merge(runs, &replays);
    report.errors.extend(objections);
    // A stored run may lie in a folder that cannot be written, which changes nothing of its result.
    let errors = report.errors.len();
    complete_report(&mut report, |finding| {
        CaseFolder::in_output(&output_of_run(finding.run_folder.as_deref().unwrap_or(&folders[0])))
    });
    report.errors.truncate(errors);
    Ok(report)
}

/// A pass says nothing of a program that has been rebuilt since its last run.
fn discount_rebuilt_targets(report: &mut Report) {
    for target in report.targets.clone() {
        let Ok(spec) = TargetSpec::parse(&target.name) else { continue };
        let Some(program) = spec.program() else { continue };
        let started = UNIX_EPOCH + Duration::from_millis(target.sighting.at);
        // The time comes first: a fingerprint means reading the whole program.
        if program.has_changed_since(started)
            && let (Some(then), Some(now)) = (target.sighting.build, program.build())
            && then != now
        {
            report.discount_runs(&target.name, u64::MAX);
            let name = printable(&target.name);
            report.notes.push(format!("{name} has been rebuilt since its last run"));
        }
    }
}

fn read_runs(folders: &[PathBuf]) -> Result<Vec<StoredRun>, Error> {
    let mut runs = Vec::new();
    let mut seen = HashSet::new();
    for folder in folders {
        let run_folders = find_runs(folder)?;
        if run_folders.is_empty() && read_attempts(folder)?.is_empty() {
            let cause = "no run is stored here; `raydiff fuzz --out DIR` makes one";
            return Err(Error::in_file(folder, cause));
        }
        for run_folder in run_folders {
            let is_new = seen.insert(run_folder.canonicalize().unwrap_or(run_folder.clone()));
            let stored = read_run(run_folder)?;
            // A shard that is named twice may stand where another was meant, so it gets its note.
            if is_new || stored.run.shard.of > 1 {
                runs.push(stored);
            }
        }
    }
    Ok(runs)
}
