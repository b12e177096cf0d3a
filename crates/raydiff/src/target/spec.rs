//! From a target's name on the command line to something that can be asked.

use std::{
    fs::File,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{
    Builtin, Halt, Standing, Subject, Target, catalogue, command, dialect, pipe,
    process::Launch,
    script::Script,
    uci::{Engine, Uci},
};
use crate::{Error, case::Level, stop::Stop, text::shell_word};

/// How outside targets are run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// UCI options, by name and value.
    pub uci: Vec<(String, String)>,
    /// The perft command, in place of detection.
    pub perft_command: Option<String>,
    /// The time for one answer.
    pub timeout: Option<Duration>,
    /// Where every conversation is written.
    pub log: Option<PathBuf>,
    /// Whether the user says that the targets play Chess960.
    pub chess960: bool,
}

/// The time for one answer where the user names none.
const TIMEOUT: Duration = Duration::from_secs(3);

impl Options {
    /// The flags that a replay needs to meet the same target.
    pub fn flags(&self) -> Vec<(String, Option<String>)> {
        let options =
            self.uci.iter().map(|(name, value)| ("--uci-option", format!("{name}={value}")));
        let command = self.perft_command.clone().map(|command| ("--perft-command", command));
        let timeout =
            self.timeout.map(|time| ("--timeout", humantime::format_duration(time).to_string()));
        options
            .chain(command)
            .chain(timeout)
            .map(|(flag, value)| (flag.to_owned(), Some(value)))
            .collect()
    }
}

impl Builtin {
    /// The built-in target of this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        catalogue().find(|builtin| builtin.name() == name).ok_or_else(|| {
            let hint = match name {
                "pext" => "this CPU has no BMI2".into(),
                _ if name.starts_with("mutant:") => "`raydiff targets` lists the mutants".into(),
                _ => format!(
                    "`raydiff targets` lists the built-in ones, and an engine is -t {}",
                    shell_word(&format!("uci:{name}"))
                ),
            };
            Error::Input(format!("there is no target {name:?}: {hint}"))
        })
    }
}

/// Starts each outside target once, to learn what it can do; Chess960 only if that is `wanted`.
pub fn open(
    specs: &[String],
    options: &Options,
    chess960_wanted: bool,
    stop: &Stop,
) -> Result<Vec<Subject>, Halt> {
    let create = |path: &PathBuf| {
        File::options()
            .create(true)
            .append(true)
            .open(path)
            .map_err(|cause| Error::in_file(path, cause))
    };
    let log = options.log.as_ref().map(create).transpose()?.map(|file| Arc::new(Mutex::new(file)));
    let one = |spec: &String| {
        let Some((kind @ ("uci" | "pipe" | "script"), command)) = spec.split_once(':') else {
            return Ok(Builtin::named(spec)?.subject());
        };
        let words =
            command::split(command).map_err(|cause| Error::Input(format!("{spec}: {cause}")))?;
        let launch = Launch {
            words,
            timeout: options.timeout.unwrap_or(TIMEOUT),
            log: log.clone(),
            stop: stop.clone(),
        };
        let opened = match kind {
            "uci" => open_uci(spec, launch, options, chess960_wanted),
            "pipe" => pipe::start(&launch, false).map(|(_, greeting)| {
                outside(spec, greeting.levels, greeting.chess960, move || {
                    pipe::Pipe::new(launch.clone())
                })
            }),
            _ => Script::try_out(&launch).map(|()| {
                outside(spec, vec![Level::Legal], options.chess960, move || {
                    Script::new(launch.clone())
                })
            }),
        };
        opened.map_err(|halt| match halt {
            Halt::Error(Error::CouldNotTest(cause)) => {
                Error::CouldNotTest(format!("{}: {cause}", crate::text::printable(spec))).into()
            }
            other => other,
        })
    };
    specs.iter().map(one).collect()
}

fn outside<T: Target + 'static>(
    spec: &str,
    levels: Vec<Level>,
    chess960: bool,
    connect: impl Fn() -> T + Send + Sync + 'static,
) -> Subject {
    let connect = Box::new(move || Box::new(connect()) as Box<dyn Target>);
    Subject {
        name: spec.to_owned(),
        levels,
        chess960,
        standing: Standing::Outside,
        notes: Vec::new(),
        connect,
    }
}

fn open_uci(
    spec: &str,
    launch: Launch,
    options: &Options,
    chess960_wanted: bool,
) -> Result<Subject, Halt> {
    if let Some((name, _)) =
        options.uci.iter().find(|(name, _)| name.eq_ignore_ascii_case("UCI_Chess960"))
    {
        return Err(Error::Input(format!(
            "raydiff sets {name} itself, case by case: use --chess960"
        ))
        .into());
    }
    let engine = Arc::new(Engine { launch, options: options.uci.clone() });
    let dialect = dialect::detect(&engine, options.perft_command.as_deref())?;
    let offered =
        if chess960_wanted || !options.uci.is_empty() { engine.start()?.1 } else { Vec::new() };
    let offers = |name: &str| offered.contains(&name.to_lowercase());
    let chess960 =
        chess960_wanted && (offers("UCI_Chess960") || dialect::plays_chess960(&engine, &dialect)?);
    let unknown = options.uci.iter().filter(|(name, _)| !offers(name));
    let notes =
        unknown.map(|(name, _)| format!("warning: {spec} offers no option {name}")).collect();
    let connect = move || Uci::new(Arc::clone(&engine), dialect.clone());
    Ok(Subject { notes, ..outside(spec, vec![Level::Legal], chess960, connect) })
}
