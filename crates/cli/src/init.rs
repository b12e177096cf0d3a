//! The arguments of `raydiff init`.

use clap::{
    Args, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use raydiff_commands::init::{Language, write_adapter};
use raydiff_question::error::Error;

#[derive(Debug, Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    disable_help_subcommand = true,
    after_help = "Examples:\n  raydiff init python\n  raydiff init perft rust"
)]
pub struct Init {
    /// Write an adapter in this language into the current folder; nothing is overwritten
    #[arg(required = true, value_parser = language())]
    language: Option<Language>,
    #[command(subcommand)]
    snippet: Option<Snippet>,
}

#[derive(Debug, Subcommand)]
enum Snippet {
    /// Print a perft to paste into a UCI loop
    Perft {
        /// The engine's language
        #[arg(default_value = "cpp", value_parser = language())]
        language: Language,
    },
}

fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(|language| language.name))
        .try_map(|name| Language::named(&name).ok_or("no such language"))
}

impl Init {
    /// Does what was asked, and returns the text to print.
    pub fn run(&self) -> Result<String, Error> {
        if let Some(Snippet::Perft { language }) = &self.snippet {
            return Ok(language.perft.to_owned());
        }
        write_adapter(&self.language.expect("clap requires a language or a subcommand"))
    }
}
