//! The folder of case files that all the runs of an output folder share.

use std::{
    fs,
    path::{Path, PathBuf},
};

use raydiff_cases::diagnosed::DiagnosedCase;
use raydiff_corpus::{case_file::CaseFile, format_1::CaseRecord};
use raydiff_question::{
    error::Error,
    text::{Digest, printable_lines},
};

use crate::{atomic::write_atomically, layout::cases_folder};

/// Its files are named by their content, so that any number of runs can share it.
#[derive(Clone, Debug)]
pub struct CaseFolder(PathBuf);

impl CaseFolder {
    /// The one in an output folder.
    pub fn in_output(out: &Path) -> Self {
        Self(cases_folder(out))
    }

    /// Where a target's wrong case belongs.
    pub fn path(&self, target: &str, diagnosed: &DiagnosedCase) -> PathBuf {
        let case = serde_json::to_vec(&CaseRecord::from(&diagnosed.case)).unwrap_or_default();
        let digest = Digest::NEW.with(&case).with(target.as_bytes()).0;
        let short_digest = (digest ^ digest >> 32) as u32;
        let name = if diagnosed.is_shrunk { diagnosed.diagnosis.name() } else { "unshrunk" };
        self.0.join(format!("{name}-{short_digest:08x}.toml"))
    }

    /// Where the conversation that led to it belongs.
    pub fn conversation_path(&self, target: &str, diagnosed: &DiagnosedCase) -> PathBuf {
        self.path(target, diagnosed).with_extension("log")
    }

    /// Writes its case file, unless that is there.
    pub fn save(&self, target: &str, diagnosed: &DiagnosedCase) -> Result<PathBuf, Error> {
        let path = self.path(target, diagnosed);
        if !path.exists() {
            write_atomically(&path, CaseFile::text(target, diagnosed).as_bytes())?;
        }
        Ok(path)
    }

    /// Writes the conversation that led to it, unless there was none.
    pub fn save_conversation(
        &self,
        target: &str,
        diagnosed: &DiagnosedCase,
        conversation: &str,
    ) -> Result<(), Error> {
        if conversation.is_empty() {
            return Ok(());
        }
        let path = self.conversation_path(target, diagnosed);
        write_atomically(&path, printable_lines(conversation).as_bytes())
    }

    /// Removes its case file.
    pub fn discard(&self, target: &str, diagnosed: &DiagnosedCase) {
        // Left behind, it is only one more failing case.
        let _ = fs::remove_file(self.path(target, diagnosed));
    }
}
