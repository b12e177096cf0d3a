//! `replay` and `corpus add`: case files and a fuzzer's artifacts.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{
    Inputs, Settings, Watch,
    inputs::{files, is_case_file},
    reported,
};
use crate::{
    Error,
    case::Level,
    generate::{Given, decode},
    read::read_small,
    report::Report,
    store::{CaseFile, write_atomically},
    text::{join, shell_word},
};

/// libFuzzer's own default limit is 4,096 bytes.
const MAX_ARTIFACT: u64 = 1 << 20;

fn has_artifact_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefixes = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];
    prefixes.iter().any(|prefix| {
        name.strip_prefix(prefix)
            .is_some_and(|hash| !hash.is_empty() && hash.bytes().all(|b| b.is_ascii_hexdigit()))
    })
}

/// An artifact's bytes do not say their level: cargo-fuzz keeps it in a folder of that name.
fn read_artifact(inputs: &mut Inputs, settings: &Settings, path: &Path) -> Result<(), Error> {
    let file = File::open(path).map_err(|cause| Error::in_file(path, cause))?;
    let bytes = read_small(path, file, MAX_ARTIFACT, "not an artifact: it is larger than 1 MiB")?;
    let folder = std::path::absolute(path)
        .ok()
        .and_then(|path| path.parent()?.file_name()?.to_str()?.parse::<Level>().ok());
    let levels = Level::ALL.into_iter().filter(|&level| {
        if settings.levels.is_empty() {
            folder.is_none_or(|named| named == level)
        } else {
            settings.wants(level)
        }
    });
    let cases: Vec<_> = levels.filter_map(|level| decode(level, &bytes)).collect();
    let origin = path.display().to_string();
    if cases.is_empty() {
        inputs.problem(&origin, "not used: these bytes stand for no strict position");
    }
    cases.into_iter().try_for_each(|case| {
        inputs.add(settings, Given { case, origin: origin.clone(), claim: None })
    })
}

/// Asks the cases in these files and folders again. With `artifacts`, every file is a fuzzer's.
pub fn replay(settings: &Settings, paths: &[PathBuf], artifacts: bool, watch: Watch) -> Report {
    reported((|| {
        let (mut inputs, mut absent, targets) =
            (Inputs::default(), BTreeSet::new(), settings.target_names());
        for path in paths {
            let found =
                files(path, &|path| artifacts || is_case_file(path) || has_artifact_name(path))?;
            if found.is_empty() {
                return Err(Error::in_file(
                    path,
                    "this folder holds no case file (*.toml) and no artifact",
                )
                .into());
            }
            for file in found {
                if artifacts || has_artifact_name(&file) {
                    read_artifact(&mut inputs, settings, &file)?;
                } else {
                    absent.extend(
                        inputs
                            .case_file(settings, &file)?
                            .filter(|target| !targets.contains(target)),
                    );
                }
            }
        }
        if !absent.is_empty() {
            let flags =
                join(absent.iter().take(3).map(|target| format!("-t {}", shell_word(target))), " ");
            let more = if absent.len() > 3 {
                format!(" and {} more", absent.len() - 3)
            } else {
                String::new()
            };
            inputs.remarks.push(format!("warning: found on a target that is not among those run; to run it, pass {flags}{more}"));
        }
        settings.run_given("replay", inputs, watch)
    })())
}

/// Copies case files into a corpus. Gives each one's place there, and whether it is new.
pub fn add_to_corpus(paths: &[PathBuf], corpus: &Path) -> Result<Vec<(PathBuf, bool)>, Error> {
    let read = |path: PathBuf| Ok((CaseFile::read(&path)?.case, path));
    let all = |path: &Path| {
        files(path, &is_case_file)?.into_iter().map(read).collect::<Result<Vec<_>, Error>>()
    };
    let mut known = if corpus.is_dir() { all(corpus)? } else { Vec::new() };
    let offered = paths.iter().map(|path| all(path)).collect::<Result<Vec<_>, _>>()?.concat();
    if offered.is_empty() {
        return Err(Error::Input("there is no case file (*.toml) to add".into()));
    }
    let mut places = Vec::new();
    for (case, path) in offered {
        if let Some((_, place)) = known.iter().find(|known| known.0 == case) {
            places.push((place.clone(), false));
            continue;
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let names = (1..).map(|n| {
            corpus.join(if n == 1 { format!("{stem}.toml") } else { format!("{stem}-{n}.toml") })
        });
        let place = names.into_iter().find(|place| !place.exists()).unwrap_or_default();
        write_atomically(&place, &fs::read(&path).map_err(|cause| Error::in_file(&path, cause))?)?;
        known.push((case, place.clone()));
        places.push((place, true));
    }
    Ok(places)
}
