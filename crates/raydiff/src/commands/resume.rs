//! Finds the run that `--resume` means, or says why none fits.

use std::{collections::BTreeSet, path::Path};

use super::Fuzz;
use crate::{
    Error,
    generate::STREAM_VERSION,
    store::{Budget, Ending, Identity, Run, RunFolder, StoredRun, find_runs},
    text::{join, printable},
};

/// Each way in which a run is not the one asked for. A seed or budget that is not given fits any.
fn differences(run: &Run, identity: &Identity, options: &Fuzz) -> Vec<String> {
    let mut all = Vec::new();
    let mut compare = |flag: &str, then: Option<String>, now: Option<String>| {
        if then != now {
            let [then, now] = [then, now].map(|value| value.unwrap_or("not given".into()));
            all.push(format!("{flag} was {then} and is now {now}"));
        }
    };
    compare("--target", Some(run.identity.targets.join(" ")), Some(identity.targets.join(" ")));
    for flag in run.identity.options.keys().chain(identity.options.keys()).collect::<BTreeSet<_>>()
    {
        compare(flag, run.identity.options.get(flag).cloned(), identity.options.get(flag).cloned());
    }
    compare(
        "--seed",
        run.seed.map(|seed| seed.to_string()),
        options.seed.or(run.seed).map(|seed| seed.to_string()),
    );
    compare("--shard", Some(run.shard.to_string()), Some(options.shard.to_string()));
    let budget = if options.budget == Budget::default() { run.budget } else { options.budget };
    compare(
        "--cases",
        run.budget.cases.map(|cases| cases.to_string()),
        budget.cases.map(|cases| cases.to_string()),
    );
    compare(
        "--time",
        run.budget.seconds.map(|seconds| format!("{seconds}s")),
        budget.seconds.map(|seconds| format!("{seconds}s")),
    );
    all
}

/// The newest run like this one, locked. With no run to go on with, a campaign starts afresh, so
/// that one command serves a job's first start and every restart.
pub(super) fn find(
    out: &Path,
    identity: &Identity,
    options: &Fuzz,
) -> Result<Option<(RunFolder, Run)>, Error> {
    let runs = out.join("runs");
    let paths = if runs.is_dir() { find_runs(&runs)? } else { Vec::new() };
    let mut stored = paths.into_iter().map(StoredRun::read).collect::<Result<Vec<_>, _>>()?;
    let is_sibling = |run: &Run| run.shard.of == options.shard.of && run.shard != options.shard;
    stored.retain(|stored| {
        stored.run.identity.command == identity.command && !is_sibling(&stored.run)
    });
    stored.sort_by_key(|stored| std::cmp::Reverse(stored.run.started));
    let Some(newest) = stored.first() else { return Ok(None) };
    let Some(found) =
        stored.iter().find(|stored| differences(&stored.run, identity, options).is_empty())
    else {
        let differences = printable(&join(differences(&newest.run, identity, options), "; "));
        let advice = "Give the same options, or leave out --resume to start a new run beside it";
        return Err(Error::in_file(
            &newest.path,
            format!("cannot resume with other targets or options: {differences}. {advice}"),
        ));
    };
    if found.run.stream != STREAM_VERSION && found.run.ending != Ending::Finished {
        let versions = format!("stream {} then, {STREAM_VERSION} now", found.run.stream);
        let advice = "`raydiff report` still reads it, and leaving out --resume starts a new run";
        return Err(Error::in_file(
            &found.path,
            format!(
                "cannot resume: this release draws other cases from the seed ({versions}). {advice}"
            ),
        ));
    }
    // It is read again under the lock: its process may have saved once more before it ended.
    let folder = RunFolder::lock(found.path.clone())?;
    Ok(Some((folder, StoredRun::read(found.path.clone())?.run)))
}
