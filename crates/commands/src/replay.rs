//! `replay`: case files and a fuzzer's artifacts, asked again.

use std::{
    collections::{BTreeSet, HashMap},
    fs::File,
    path::{Path, PathBuf},
    time::SystemTime,
};

use raydiff_campaign::{Inputs, Watch};
use raydiff_core::{
    error::{Error, Halt},
    questions::{Case, Level},
    report::outcome::Report,
    run::{identity::Command, replays::Sighting},
    stream::GivenCase,
    text::{join, shell_word},
};
use raydiff_corpus::{
    case_file::CaseFile,
    folder::{files_at, is_case_file},
    text_file::read_small,
};
use raydiff_store::{run_folder::millis_since_1970, spool::Spool};

use crate::{
    fixes::{FoundOn, record_fixes},
    prepared::run_given,
    request::Request,
};

/// libFuzzer's own default limit is 4,096 bytes.
const MAX_ARTIFACT_BYTES: u64 = 1 << 20;
/// How libFuzzer's names start. A hash follows.
const ARTIFACT_PREFIXES: [&str; 6] =
    ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
/// The most targets that the warning about absent ones names.
const MAX_LISTED_TARGETS: usize = 3;

/// Asks the cases in these files and folders again.
pub fn replay(
    request: &Request,
    paths: &[PathBuf],
    all_are_artifacts: bool,
    watch: Watch,
) -> Result<Report, Halt> {
    let is_artifact = |path: &Path| all_are_artifacts || has_artifact_name(path);
    let mut inputs = Inputs::new::<Spool>(&request.selection);
    let mut found_on = HashMap::new();
    for path in paths {
        let files = files_at(path, |file| is_artifact(file) || is_case_file(file))?;
        if files.is_empty() {
            let cause = "this folder holds no case file (*.toml) and no artifact";
            return Err(Error::in_file(path, cause).into());
        }
        for file in files {
            if is_artifact(&file) {
                add_artifact(&mut inputs, &file, &request.selection.levels)?;
            } else {
                let CaseFile { case, target, diagnosis } = CaseFile::read(&file)?;
                let origin = file.display().to_string();
                if let Some(target) = target {
                    found_on.insert(origin.clone(), FoundOn { target, diagnosis });
                }
                inputs.add(GivenCase { case, origin, claim: None })?;
            }
        }
    }
    let mut run = request.new_run(Command::Replay, None);
    run.started = millis_since_1970(SystemTime::now());
    let targets = &run.identity.targets;
    let mut absent: BTreeSet<String> = found_on.values().map(|it| it.target.clone()).collect();
    absent.retain(|target| !targets.contains(target));
    if !absent.is_empty() {
        inputs.remark(absent_targets_warning(&absent));
    }
    let sightings: Vec<Sighting> = (0..targets.len()).map(|target| run.sighting(target)).collect();
    let mut report = run_given(request, run, inputs, watch)?;
    if let Err(error) = record_fixes(&mut report, &found_on, &sightings, request.out.as_deref()) {
        report.errors.push(error);
    }
    Ok(report)
}

fn absent_targets_warning(absent: &BTreeSet<String>) -> String {
    let flags =
        absent.iter().take(MAX_LISTED_TARGETS).map(|name| format!("-t {}", shell_word(name)));
    let mut warning = format!(
        "warning: found on a target that is not among those run; to run it, pass {}",
        join(flags, " ")
    );
    if absent.len() > MAX_LISTED_TARGETS {
        warning += &format!(" and {} more", absent.len() - MAX_LISTED_TARGETS);
    }
    warning
}

fn has_artifact_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hash =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    ARTIFACT_PREFIXES.iter().any(|prefix| name.strip_prefix(prefix).is_some_and(is_hash))
}

fn add_artifact(inputs: &mut Inputs, path: &Path, named_levels: &[Level]) -> Result<(), Error> {
    let file = File::open(path).map_err(|cause| Error::in_file(path, cause))?;
    let refusal = "not an artifact: it is larger than 1 MiB";
    let bytes = read_small(path, file, MAX_ARTIFACT_BYTES, refusal)?;
    let origin = path.display().to_string();
    let levels = artifact_levels(path, named_levels);
    let cases: Vec<Case> = levels.iter().filter_map(|&at| Case::from_bytes(at, &bytes)).collect();
    if cases.is_empty() {
        inputs.problem(&origin, "not used: these bytes stand for no strict position");
    }
    for case in cases {
        inputs.add(GivenCase { case, origin: origin.clone(), claim: None })?;
    }
    Ok(())
}

/// An artifact's bytes do not say their level, but cargo-fuzz keeps it in a folder of that name.
fn artifact_levels(path: &Path, named_levels: &[Level]) -> Vec<Level> {
    let mut levels = Level::ALL.to_vec();
    if !named_levels.is_empty() {
        levels.retain(|level| named_levels.contains(level));
    } else if let Some(level) = level_of_folder(path) {
        levels = vec![level];
    } else {
        // Most targets answer `state` only where the user names it.
        levels.retain(|&level| level != Level::State);
    }
    levels
}

fn level_of_folder(path: &Path) -> Option<Level> {
    let path = std::path::absolute(path).ok()?;
    path.parent()?.file_name()?.to_str()?.parse().ok()
}
