//! Keeps what a run finds in an output folder.

use std::{
    collections::BTreeSet,
    fs,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use raydiff_campaign::Recorder;
use raydiff_cases::diagnosed::DiagnosedCase;
use raydiff_question::error::Error;
use raydiff_run::state::Run;

use crate::{case_folder::CaseFolder, run_folder::RunFolder};

/// Where a command's results go.
#[derive(Debug)]
pub struct FolderRecorder {
    /// For its findings.
    pub cases: CaseFolder,
    /// For its checkpoints and its log, if it keeps any.
    pub run: Option<RunFolder>,
    /// The case files that this command has made, and no other run relies on.
    made: Mutex<BTreeSet<PathBuf>>,
}

impl FolderRecorder {
    /// A recorder that has made no file yet.
    pub fn new(cases: CaseFolder, run: Option<RunFolder>) -> Self {
        Self { cases, run, made: Mutex::default() }
    }

    /// Takes on the file of a case that an earlier part of the same run has saved.
    pub fn adopt(&self, target: &str, diagnosed: &DiagnosedCase) {
        self.made().insert(self.cases.path(target, diagnosed));
    }

    /// Removes the case files that it has made, but for these: a better case has taken their place.
    pub fn keep_only(&self, kept: &[&PathBuf]) {
        for path in self.made().iter().filter(|path| !kept.contains(path)) {
            // Left behind, they are only one more failing case and its conversation.
            let _ = fs::remove_file(path);
            let _ = fs::remove_file(path.with_extension("log"));
        }
    }

    fn made(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recorder for FolderRecorder {
    fn checkpoint(&self, run: &Run) -> Result<(), Error> {
        self.run.as_ref().map_or(Ok(()), |folder| folder.save(run))
    }

    fn log(&self, line: &str) {
        if let Some(folder) = &self.run {
            folder.log(line);
        }
    }

    fn save_case(
        &self,
        target: &str,
        diagnosed: &DiagnosedCase,
        conversation: Option<&str>,
    ) -> Result<(), Error> {
        if !self.cases.path(target, diagnosed).exists() {
            self.adopt(target, diagnosed);
        }
        self.cases.save(target, diagnosed)?;
        self.cases.save_conversation(target, diagnosed, conversation.unwrap_or_default())
    }

    fn discard_case(&self, target: &str, diagnosed: &DiagnosedCase) {
        self.cases.discard(target, diagnosed);
    }
}
