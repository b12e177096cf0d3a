//! The opening cases of a campaign, drawn once for all tests. Choosing them costs far more than
//! connecting to an engine and asking them.

use std::sync::LazyLock;

use raydiff_board::Slider;
use raydiff_cases::{
    legal::LegalCase,
    registry::Level,
    stream::{Sampling, Stream},
};
use raydiff_question::{oracle::nodes, text::strings};

use crate::Desk;

/// Asks the corpus, and no other case.
pub const CHECK_CORPUS: &str = "check --level legal --cases 0 --jobs 1";
/// How many cases of each variant are drawn.
const DRAWN: u64 = 400;

static STANDARD: LazyLock<Vec<LegalCase>> = LazyLock::new(|| draw(false));
static CHESS960: LazyLock<Vec<LegalCase>> = LazyLock::new(|| draw(true));

fn draw(chess960: bool) -> Vec<LegalCase> {
    let sampling = Sampling { seed: 1, sliders: Slider::ALL.to_vec(), chess960 };
    let stream = Stream::new(Level::Legal, sampling);
    stream.draw(&mut stream.open(0..DRAWN).unwrap(), DRAWN).unwrap().drawn.cases
}

impl Desk {
    /// A desk whose corpus has the first cases of a campaign.
    pub fn with_drawn_cases(count: usize) -> Self {
        Self::with_corpus(&STANDARD[..count])
    }

    /// The same for a campaign of Chess960.
    pub fn with_chess960_cases(count: usize) -> Self {
        Self::with_corpus(&CHESS960[..count])
    }

    fn with_corpus(cases: &[LegalCase]) -> Self {
        let desk = Self::new();
        for (number, case) in cases.iter().enumerate() {
            desk.add_to_corpus(&format!("{number:03}"), case);
        }
        desk
    }

    pub fn add_to_corpus(&self, name: &str, case: &LegalCase) {
        let LegalCase { start, moves, depth } = case;
        let moves = strings(moves);
        let chess960 = start.chess960;
        let nodes = nodes(&case.end(), *depth);
        let text = format!(
            "format = 1\nlevel = \"legal\"\nfen = \"{start}\"\nmoves = {moves:?}\ndepth = {depth}\n\
             chess960 = {chess960}\n[answer]\nnodes = {nodes}\n"
        );
        self.write(&format!("corpus/{name}.toml"), text);
    }
}
