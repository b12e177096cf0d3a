//! Builds the candidate ways to ask one program for perft, from the tables of known commands.

use crate::dialect::{
    asking::{Asking, MoveStyle},
    habits::{ARGUMENTS, COMMONEST_PERFT_COMMANDS, USUAL_PERFT_COMMANDS},
    interface::Interface,
};

/// What all ways of asking one program have in common.
#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    /// The program's own arguments.
    pub arguments: &'a [String],
    /// The only perft command that is tried, if the user names one.
    pub users_command: Option<&'a str>,
}

impl Candidates<'_> {
    /// Returns a way of asking for each of these commands, or for the user's alone.
    pub fn by_commands(&self, interface: &Interface, commands: &[impl AsRef<str>]) -> Vec<Asking> {
        if let Some(command) = self.users_command {
            return vec![self.by_command(interface, command)];
        }
        commands.iter().map(|command| self.by_command(interface, command.as_ref())).collect()
    }

    /// Returns the way of asking by this command, even if the user named another.
    pub fn by_command(&self, interface: &Interface, command: &str) -> Asking {
        Asking::by_command(interface, command, self.arguments)
    }

    /// Returns the way of asking by these arguments, after the program's own.
    pub fn by_arguments(&self, words: &[impl AsRef<str>]) -> Asking {
        let mut arguments = self.arguments.to_vec();
        arguments.extend(words.iter().map(|word| word.as_ref().to_owned()));
        Asking::by_arguments(&ARGUMENTS, &arguments, MoveStyle::AfterFen)
    }

    /// Returns the way of asking that sends nothing but this line.
    pub fn bare_line(&self, interface: &Interface, line: &str) -> Asking {
        Asking { position: String::new(), ..self.by_command(interface, line) }
    }
}

/// Returns the perft commands that are tried first.
pub fn usual_perft_commands() -> Vec<&'static str> {
    [&COMMONEST_PERFT_COMMANDS[..], &USUAL_PERFT_COMMANDS].concat()
}

/// Returns a copy of `asking` for each position command, or nothing if `asking` needs no such
/// command.
pub fn with_positions(asking: &Asking, commands: &[impl AsRef<str>]) -> Vec<Asking> {
    if asking.moves == MoveStyle::NotSent {
        return Vec::new();
    }
    let with = |command: &str| Asking { position: command.into(), ..asking.clone() };
    commands.iter().map(|command| with(command.as_ref())).collect()
}
