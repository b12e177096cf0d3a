//! Printing, and the exit status.

use std::{
    env,
    fs::File,
    io::{self, Write},
    process::ExitCode,
};

use raydiff::{
    Error,
    internal::{Report, Verdict, printable_lines, write_atomically},
};

use crate::flags::{Format, Outputs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Agree,
    Findings,
    BadInput,
    CouldNotTest,
    Interrupted,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(if exit == Exit::Interrupted { crate::signals::status() } else { exit as u8 })
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        if matches!(error, Error::Input(_)) { Self::BadInput } else { Self::CouldNotTest }
    }
}

/// Prints to standard output. A reader that has gone, or a closed terminal, is no error.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = anstream::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause)
            if matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::FileTooLarge) =>
        {
            Err(Error::CouldNotTest(format!("cannot write standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error, if anyone is still there.
pub fn remark(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn complain(error: &Error) -> Exit {
    remark(&format!("\x1b[1;31merror:\x1b[0m {}", printable_lines(&error.to_string())));
    error.into()
}

/// Writes a report everywhere that it is wanted.
pub fn deliver(mut report: Report, outputs: &Outputs) -> Exit {
    for (path, render) in
        [(&outputs.html, Report::html as fn(&Report) -> String), (&outputs.junit, Report::junit)]
    {
        let written = path.as_ref().map(|path| write_atomically(path, render(&report).as_bytes()));
        report.errors.extend(written.and_then(Result::err));
    }
    let text = match outputs.format {
        Format::Text => report.text(true),
        Format::Json => report.json() + "\n",
    };
    report.errors.extend(print(&text).err());
    report.errors.iter().for_each(|error| _ = complain(error));
    if env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        for_github(&report, outputs.format);
    }
    match report.verdict() {
        Verdict::Agree => Exit::Agree,
        Verdict::Disagree => Exit::Findings,
        Verdict::Interrupted => Exit::Interrupted,
        Verdict::Error => report.errors.first().map_or(Exit::CouldNotTest, Exit::from),
    }
}

/// Extras for the job's page. The log has it all, so a failure here changes no verdict.
fn for_github(report: &Report, format: Format) {
    // The runner reads commands from both streams, and JSON has standard output to itself.
    match format {
        Format::Text => _ = print(&report.annotations()),
        Format::Json => report.annotations().lines().for_each(remark),
    }
    if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") {
        let _ = File::options()
            .create(true)
            .append(true)
            .open(path)
            .and_then(|mut file| file.write_all(report.step_summary().as_bytes()));
    }
}
