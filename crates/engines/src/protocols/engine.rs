//! An engine with a perft command, behind UCI, xboard or a console.

use raydiff_core::{
    error::{Error, Halt},
    failure::NoAnswer,
    offers::Offers,
    question::Question,
    questions::{AnyBatch, Batch, Level, legal::LegalCase, state::StateCase},
    text::{listed, printable},
};

use crate::{
    connect::detect::{Wishes, detect_engine},
    dialect::{
        asking::QUIT,
        count::Dialect,
        display::Display,
        interface::Kind,
        summary::{notes, summary},
        template,
    },
    launch::Launch,
    options::EngineOptions,
    protocol::{Learnt, Protocol},
    session::Session,
    timeouts::time_to_start,
};

const CHESS960_OPTION: &str = "UCI_Chess960";

/// How to talk to one engine.
#[derive(Clone)]
pub struct Engine {
    dialect: Dialect,
    /// Its command that shows the board, if the `state` level is asked through one.
    display: Option<Display>,
}

impl Protocol for Engine {
    const FAREWELL: &'static str = QUIT;

    fn learn(
        launch: &Launch,
        options: &EngineOptions,
        chess960_wanted: bool,
    ) -> Result<Learnt<Self>, Halt> {
        let wishes = Wishes {
            settings: option_lines(&options.uci_options)?,
            perft_command: options.perft_command.as_deref().map(template::from_user),
            wants_chess960: chess960_wanted,
            wants_state: options.wants_state,
            tell_of_wait: &|| tell_of_wait(launch, options),
        };
        let detected = detect_engine(launch, &wishes)?;
        let dialect = detected.dialect;

        let is_uci = dialect.asking.interface.kind == Kind::Uci;
        let offered: Vec<String> =
            detected.greeting.iter().filter_map(|it| offered_option(it)).collect();
        let mut warnings = Vec::new();
        for (name, _) in &options.uci_options {
            if !is_uci {
                warnings.push(format!("does not count under UCI, so {name} is not set"));
            } else if !offered.contains(&name.to_lowercase()) {
                warnings.push(format!("offers no option {name}"));
            }
        }
        let mut learnt = Learnt {
            levels: vec![Level::Legal],
            offers: Offers::NONE,
            plays_chess960: !dialect.rights.is_empty(),
            summary: Some(summary(&dialect)),
            notes: notes(&dialect),
            warnings,
            hints: Vec::new(),
            protocol: Self { dialect, display: None },
        };
        if let Some(display) = detected.display {
            let shows =
                format!("shows its {} with `{}`", listed(display.offers.iter()), display.command);
            if options.wants_state {
                learnt.levels.push(Level::State);
                learnt.offers = display.offers;
                learnt.notes.push(shows);
                learnt.protocol.display = Some(display);
            } else {
                learnt.hints.push(format!("{shows}: --level state tests that too"));
            }
        }
        Ok(learnt)
    }

    fn answer(&mut self, session: &mut Session, batch: AnyBatch<'_>) -> Result<(), NoAnswer> {
        if let Some(display) = self.display
            && batch.level() == Level::State
        {
            return self.show_each(display, session, batch.of()?);
        }
        // One at a time: an engine may read the next position while another thread still counts.
        session.count_each(batch.of::<LegalCase>()?, &mut |session, case, time_limit| {
            self.dialect.count(session, case, time_limit)
        })
    }
}

impl Engine {
    fn show_each(
        &self,
        display: Display,
        session: &mut Session,
        batch: Batch<'_, StateCase>,
    ) -> Result<(), NoAnswer> {
        StateCase::answer_by_requests(batch.cases, batch.answers, &mut |cases, answers| {
            for case in cases {
                answers.push(display.answer(&self.dialect, session, case)?);
            }
            Ok(())
        })
    }
}

fn tell_of_wait(launch: &Launch, options: &EngineOptions) {
    let Some(tell) = options.tell_of_wait else { return };
    let program = printable(&launch.words[0]);
    let seconds = time_to_start(launch.timeout).as_secs();
    tell(&format!("waiting for {program} to answer, for up to {seconds} s"));
}

/// The lines that set the user's options, by name and value.
fn option_lines(options: &[(String, String)]) -> Result<String, Error> {
    let mut lines = String::new();
    for (name, value) in options {
        if name.eq_ignore_ascii_case(CHESS960_OPTION) {
            let message = format!("raydiff sets {name} itself, case by case: use --chess960");
            return Err(Error::Input(message));
        }
        lines += &format!("setoption name {name} value {value}\n");
    }
    Ok(lines)
}

/// The name in a line such as `option name Hash type spin`, in lower case.
fn offered_option(line: &str) -> Option<String> {
    let rest = line.trim().strip_prefix("option name ")?;
    let (name, _) = rest.split_once(" type ")?;
    Some(name.trim().to_lowercase())
}
