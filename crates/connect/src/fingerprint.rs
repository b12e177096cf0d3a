//! Identifies a build of a program by a digest of its files.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    time::SystemTime,
};

use raydiff_question::text::Digest;
use raydiff_run::build::Build;

use crate::spec::Program;

impl Program {
    /// Returns the program's own file, and the files among its arguments.
    fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(which::which(&self.words[0]));
        for argument in &self.words[1..] {
            // A file may also be the value in `--net=big.nnue`.
            let value = argument.split_once('=').map(|(_, value)| value);
            let paths = [argument.as_str()].into_iter().chain(value).map(PathBuf::from);
            files.extend(paths.filter(|path| path.is_file()));
        }
        files
    }

    /// Returns a digest of the contents of the program's files. There is none if the program is not
    /// found.
    pub fn build(&self) -> Option<Build> {
        let files = self.files();
        let mut digest = Digest::NEW;
        for file in &files {
            // A program may be executable and not readable. Its other files still go into the
            // digest.
            digest = with_contents(digest, file).unwrap_or(digest);
        }
        (!files.is_empty()).then_some(Build(digest.0))
    }

    /// Returns whether any of the program's files was written after this time, or has no
    /// modification time.
    pub fn has_changed_since(&self, time: SystemTime) -> bool {
        let modified = |file: &PathBuf| file.metadata()?.modified();
        self.files().iter().any(|file| modified(file).ok().is_none_or(|written| written > time))
    }
}

fn with_contents(mut digest: Digest, file: &Path) -> io::Result<Digest> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(file)?);
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(digest);
        }
        digest = digest.with(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
}
