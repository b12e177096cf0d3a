//! The report as one JSON object. Fields are only ever added.

use serde_json::{Value, json};

use super::{Finding, Report};
use crate::{case::Case, store::CaseText, text::strings};

impl Finding {
    fn json(&self) -> Value {
        let (specimen, case) = (&self.specimen, CaseText::from(self.specimen.case.clone()));
        let difference = &specimen.difference;
        json!({
            "target": self.target,
            "level": case.level,
            "kind": specimen.kind,
            "diagnosis": specimen.diagnosis,
            "chess960": case.chess960,
            "fen": case.fen,
            "moves": case.moves,
            "square": case.square,
            "occupancy": if let Case::Attacks(case) = specimen.case { Some(format!("{:016x}", case.occupied.0)) } else { None },
            "depth": case.depth.unwrap_or(1),
            "pieces": specimen.case.pieces(),
            "shrunk": specimen.shrunk,
            "missing": difference.missing,
            "extra": difference.extra,
            "duplicated": difference.duplicated,
            "nodes": difference.totals.map(|(got, right)| json!({"got": got, "right": right})),
            "why": specimen.why,
            "look": specimen.look,
            "stderr": specimen.stderr,
            "origin": self.origin,
            "first_case": self.first_case,
            "count": self.count,
            "file": self.file.as_ref().map(|file| file.to_string_lossy()),
            "replay": self.replay,
        })
    }
}

impl Report {
    /// The object, on one line.
    pub fn json(&self) -> String {
        let target = |(name, progress): &(String, crate::store::TargetProgress)| json!({"target": name, "compared": progress.compared, "skipped": progress.skipped.values().sum::<u64>()});
        let object = json!({
            "format": 1,
            "verdict": self.verdict(),
            "seed": self.seed,
            "cases": self.cases(),
            "complete": self.complete,
            "seconds": (self.seconds * 1000.0).round() / 1000.0,
            "levels": self.levels,
            "targets": self.targets.iter().map(target).collect::<Vec<_>>(),
            "situations": if self.coverage.count() > 0 { self.coverage.by_family(self.chess960) } else { Vec::new() },
            "findings": self.findings.iter().map(Finding::json).collect::<Vec<_>>(),
            "ignored": self.ignored.iter().map(Finding::json).collect::<Vec<_>>(),
            "notes": self.notes,
            "errors": strings(&self.errors),
            "runs": strings(self.folders.iter().map(|folder| folder.display())),
        });
        object.to_string()
    }
}
