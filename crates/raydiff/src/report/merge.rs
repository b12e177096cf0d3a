//! One report from many runs: shards are added up, and campaigns put side by side.

use std::path::PathBuf;

use super::{Finding, Report};
use crate::{
    Error,
    generate::{Coverage, STREAM_VERSION},
    store::{Ending, Moment, Run, StoredRun, TargetProgress, find_runs},
    text::{counted, join},
};

/// Reads every run at or below these folders.
pub fn merge(folders: &[PathBuf]) -> Result<Report, Error> {
    let (mut campaigns, mut seen) = (Vec::<Vec<StoredRun>>::new(), Vec::new());
    for folder in folders {
        let paths = find_runs(folder)?;
        if paths.is_empty() {
            return Err(Error::in_file(
                folder,
                "no run is stored here; `raydiff fuzz --out DIR` makes one",
            ));
        }
        for path in paths {
            let (real, stored) = (path.canonicalize().ok(), StoredRun::read(path)?);
            let same_folder = seen.contains(&real);
            seen.push(real);
            let alike = |runs: &&mut Vec<StoredRun>| is_same_campaign(&runs[0].run, &stored.run);
            match campaigns.iter_mut().find(alike) {
                Some(_) if same_folder && stored.run.shard.of == 1 => {}
                Some(runs) => runs.push(stored),
                None => campaigns.push(vec![stored]),
            }
        }
    }
    let reports = campaigns.into_iter().map(campaign);
    let mut report = reports.reduce(side_by_side).unwrap_or_default();
    if report.cases() == 0 && report.errors.is_empty() {
        report.errors.push(Error::CouldNotTest("nothing has been compared yet".into()));
    }
    Ok(report)
}

fn is_same_campaign(a: &Run, b: &Run) -> bool {
    // Shards of different budgets divide the cases differently; whole runs only get further.
    let divided_alike =
        a.shard.of == b.shard.of && (a.shard.of == 1 || a.budget.cases == b.budget.cases);
    (&a.identity, a.seed, a.stream) == (&b.identity, b.seed, b.stream) && divided_alike
}

/// The report of runs that share their seed and options.
fn campaign(mut runs: Vec<StoredRun>) -> Report {
    let (mut notes, of, seed) = (Vec::new(), runs[0].run.shard.of, runs[0].run.seed.unwrap_or(0));
    runs.sort_by_key(|stored| (stored.run.shard, std::cmp::Reverse(stored.run.cases())));
    let mut repeats = Vec::new();
    let mut kept = Vec::<StoredRun>::new();
    for stored in runs {
        match kept.last().filter(|last| last.run.shard == stored.run.shard) {
            Some(first) => {
                let what =
                    if of > 1 { format!("shard {}", stored.run.shard) } else { "the run".into() };
                notes.push(format!(
                    "{what} of seed {seed} is repeated: {} is counted, and {} is not",
                    first.path.display(),
                    stored.path.display()
                ));
                repeats.push(stored);
            }
            None => kept.push(stored),
        }
    }
    let mut whole = kept[0].run.clone();
    kept[1..].iter().for_each(|stored| add_shard(&mut whole, &stored.run));
    for stored in kept.iter().filter(|stored| stored.run.ending != Ending::Finished) {
        let how = if stored.is_running() {
            "is still running"
        } else {
            "has not finished; `raydiff fuzz --resume` goes on with it"
        };
        notes.push(format!("{} {how}", stored.path.display()));
        whole.ending = Ending::Open;
    }
    if whole.stream != STREAM_VERSION {
        whole.coverage = Coverage::default();
        notes.push(
            "another release numbered the situations of this run, so they are not shown".into(),
        );
    }
    let mut report = Report::of(&whole, None);
    // Each case file is named in the folder of the shard that found it.
    let homes: Vec<_> = kept
        .iter()
        .chain(&repeats)
        .map(|stored| Report::of(&stored.run, Some(&stored.cases())))
        .collect();
    for finding in report.findings.iter_mut().chain(&mut report.ignored) {
        let same = |other: &&Finding| {
            (&other.target, &other.specimen) == (&finding.target, &finding.specimen)
        };
        let found =
            homes.iter().flat_map(|home| home.findings.iter().chain(&home.ignored)).find(same);
        let cases = kept[0].cases();
        let saved = || cases.save(&finding.target, &finding.specimen).ok();
        finding.file = found.and_then(|found| found.file.clone()).or_else(saved);
        finding.replay = finding.file.as_ref().map(|file| {
            super::replay_command(
                file,
                &finding.target,
                &finding.specimen.case,
                &whole.replay_flags,
            )
        });
    }
    // A repeat adds no cases, but a flaky target may have shown it something else.
    for finding in homes.into_iter().skip(kept.len()).flat_map(|repeat| repeat.findings) {
        if !report.findings.iter().any(|known| known.is_like(&finding)) {
            report.findings.push(finding);
        }
    }
    let missing: Vec<_> = (1..=of)
        .filter(|&number| kept.iter().all(|stored| stored.run.shard.number != number))
        .collect();
    if !missing.is_empty() {
        let (count, some) = (
            counted(missing.len() as u64, "shard"),
            join(missing.iter().take(20).map(|number| format!("{number}/{of}")), ", "),
        );
        report.errors.push(Error::CouldNotTest(format!(
            "the campaign of seed {seed} is missing {count}: {some}"
        )));
        report.complete = false;
    }
    report.notes.extend(notes);
    report.folders = kept.into_iter().map(|stored| stored.path).collect();
    report
}

fn add_progress(sum: &mut TargetProgress, more: &TargetProgress) {
    sum.compared += more.compared;
    more.skipped
        .iter()
        .for_each(|(why, cases)| *sum.skipped.entry(why.clone()).or_default() += cases);
}

fn add_notes(notes: &mut Vec<String>, more: &[String]) {
    notes.extend(more.iter().filter(|note| !notes.contains(note)).cloned().collect::<Vec<_>>());
}

fn add_shard(whole: &mut Run, shard: &Run) {
    shard.levels.iter().for_each(|(&level, progress)| {
        whole.levels.entry(level).or_default().cases += progress.cases
    });
    whole.targets.iter_mut().zip(&shard.targets).for_each(|(sum, more)| add_progress(sum, more));
    whole.tally.merge(shard.tally.clone());
    whole.coverage.merge(&shard.coverage);
    whole.seconds = whole.seconds.max(shard.seconds);
    whole.moments = overlaid(&whole.moments, &shard.moments);
    add_notes(&mut whole.notes, &shard.notes);
    whole.mark_moment();
}

/// At each time the most that either run had: the union is known only at the end.
fn overlaid(a: &[Moment], b: &[Moment]) -> Vec<Moment> {
    let mut all = [a, b].concat();
    all.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let mut most = Moment::default();
    for moment in &mut all {
        most = Moment {
            seconds: moment.seconds,
            situations: most.situations.max(moment.situations),
            findings: most.findings.max(moment.findings),
        };
        *moment = most;
    }
    all.dedup_by_key(|moment| (moment.situations, moment.findings));
    all
}

impl Finding {
    fn is_like(&self, other: &Self) -> bool {
        (&self.target, &self.specimen.diagnosis) == (&other.target, &other.specimen.diagnosis)
    }
}

fn add_findings(findings: &mut Vec<Finding>, more: Vec<Finding>) {
    for finding in more {
        let Some(known) = findings.iter_mut().find(|known| known.is_like(&finding)) else {
            findings.push(finding);
            continue;
        };
        let count = known.count + finding.count;
        if finding.specimen.rank() < known.specimen.rank() {
            *known = finding;
        }
        known.count = count;
    }
}

/// Two reports as one, where the second run followed the first.
pub fn one_after_another(first: Report, second: Report) -> Report {
    Report { seconds: first.seconds + second.seconds, ..side_by_side(first, second) }
}

fn side_by_side(mut whole: Report, more: Report) -> Report {
    whole.seed = whole.seed.filter(|&seed| more.seed == Some(seed));
    more.levels.iter().for_each(|(&level, cases)| *whole.levels.entry(level).or_default() += cases);
    for (name, progress) in more.targets {
        match whole.targets.iter_mut().find(|known| known.0 == name) {
            Some(known) => add_progress(&mut known.1, &progress),
            None => whole.targets.push((name, progress)),
        }
    }
    add_findings(&mut whole.findings, more.findings);
    add_findings(&mut whole.ignored, more.ignored);
    whole.coverage.merge(&more.coverage);
    whole.seconds = whole.seconds.max(more.seconds);
    whole.moments = overlaid(&whole.moments, &more.moments);
    whole.moments.push(Moment {
        seconds: whole.seconds,
        situations: whole.coverage.count(),
        findings: whole.findings.len() as u64,
    });
    (whole.chess960, whole.complete) =
        (whole.chess960 || more.chess960, whole.complete && more.complete);
    add_notes(&mut whole.notes, &more.notes);
    whole.errors.extend(more.errors);
    whole.folders.extend(more.folders);
    whole
}
