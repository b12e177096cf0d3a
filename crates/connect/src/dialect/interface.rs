//! The commands of a protocol, apart from the perft command.

/// Which protocol an interface is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// UCI.
    Uci,
    /// xboard.
    Xboard,
    /// Commands with no protocol.
    Console,
    /// A process for each case, which gets the case as its arguments.
    Arguments,
}

/// A request such as `isready`, which an engine answers once it has processed all earlier input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadyCheck {
    /// The request, including its line break.
    pub request: &'static str,
    /// The word that the engine answers.
    pub reply: &'static str,
}

impl ReadyCheck {
    /// Returns the text before the reply, such as a prompt or an unfinished line. `None` if the
    /// line has no reply.
    pub fn text_before_reply(self, line: &str) -> Option<&str> {
        // `contains` is several times faster than `find`, and nearly every line is a divide line.
        if !line.contains(self.reply) {
            return None;
        }
        line.find(self.reply).map(|index| &line[..index])
    }
}

/// How an engine is greeted and set up. Commands that the protocol lacks are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interface {
    /// The engine's protocol.
    pub kind: Kind,
    /// The first lines that the engine is sent.
    pub hello: &'static str,
    /// The lines that follow `hello` at once: the replies to xboard's features, or the word that
    /// opens a console.
    pub after_hello: String,
    /// The engine's reply to the greeting.
    pub hello_reply: Option<&'static str>,
    /// The lines that set the user's options.
    pub settings: String,
    /// The lines that start a game.
    pub new_game: &'static str,
    /// How the engine is asked whether it is ready.
    pub ready_check: Option<ReadyCheck>,
    /// A harmless line, sent to an engine that flushes its output only when it reads input.
    pub nudge: &'static str,
    /// The usual command that sets a position.
    pub position: &'static str,
    /// The command that sets the start position.
    pub start_position: &'static str,
    /// The lines that turn Chess960 on.
    pub chess960_on: &'static str,
    /// The lines that turn Chess960 off.
    pub chess960_off: &'static str,
    /// Whether each line is sent only after the engine has read the previous line. Some engines
    /// drop lines that arrive together.
    pub gets_lines_singly: bool,
    /// What an xboard engine has asked for.
    pub features: Features,
}

/// The features of xboard that change how a case is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// `usermove=1`: the word `usermove` stands before each move.
    pub wants_usermove: bool,
    /// `san=1`: moves are sent in SAN.
    pub wants_san: bool,
    /// `reuse=0` turns this off: the engine then promises only one game for each process.
    pub is_reusable: bool,
}

impl Features {
    /// The features of an engine that declares none.
    pub const DEFAULT: Self = Self { wants_usermove: false, wants_san: false, is_reusable: true };
}

impl Interface {
    /// Returns all the lines that a new process is sent before its first reply is waited for.
    pub fn greeting(&self) -> String {
        format!("{}{}", self.hello, self.after_hello)
    }

    /// Returns the command that sets the start position, in backticks.
    pub fn start_position_name(&self) -> String {
        format!("`{}`", self.start_position.lines().next().unwrap_or_default())
    }
}
