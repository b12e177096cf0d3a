//! A fuzzer's input, as a case.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};
use raydiff_cases::registry::{Case as AnyCase, Level};
use raydiff_corpus::{artifact, mutator::MAX_CHOICES};
use raydiff_question::{dice::Dice, source::Domain};

/// Whether our mutator makes the inputs. If so, each has a header, and an input without one is
/// format 1.
pub const HAS_MUTATOR: bool = cfg!(all(fuzzing, feature = "libfuzzer"));

/// A position, some moves and a question, for [`Generator::test`](crate::Generator::test).
///
/// The fuzzer's bytes make the choices that a seed makes in `check`: a rule, its pieces, the other
/// pieces and the moves. The case prints as a FEN with its moves, also under `cargo fuzz fmt`.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
///
/// let case = raydiff::Case::arbitrary(&mut Unstructured::new(b"any bytes"))?;
/// assert_eq!(case.to_string().split(' ').next().unwrap().matches('/').count(), 7);
/// # Ok::<(), arbitrary::Error>(())
/// ```
///
/// Under cargo-fuzz it must be the fuzz target's whole input, and no part of a tuple.
#[derive(Clone, PartialEq, Eq)]
pub struct Case(Origin);

#[derive(Clone, PartialEq, Eq)]
enum Origin {
    /// An artifact holds one case, or in format 1 one for each level.
    Artifact(Vec<AnyCase>),
    /// Bytes that are not an artifact, and the case drawn from them without knowing what the
    /// generator can answer.
    Choices { bytes: Vec<u8>, drawn: Box<AnyCase> },
}

impl Case {
    /// The cases that an artifact of any format holds.
    pub(crate) fn of_artifact(bytes: &[u8]) -> Result<Self, String> {
        artifact::read(bytes, Level::ALL).map(|cases| Self(Origin::Artifact(cases)))
    }

    /// Returns the case that these bytes choose, and the number of bytes used.
    pub(crate) fn of_choices(bytes: &[u8]) -> (Self, usize) {
        let bytes = &bytes[..bytes.len().min(MAX_CHOICES)];
        let domains = [
            (Level::Legal, Domain::full(false)),
            (Level::Legal, Domain::full(true)),
            (Level::State, Domain::full(false)),
            (Level::State, Domain::full(true)),
            (Level::Attacks, Domain::full(false)),
            (Level::Slides, Domain::full(false)),
        ];
        let mut dice = Dice::from_bytes(bytes);
        let drawn = Box::new(AnyCase::draw_one(&mut dice, &domains));
        (Self(Origin::Choices { bytes: bytes.to_vec(), drawn }), dice.bytes_used())
    }

    /// Returns the cases that this input holds and prints.
    pub(crate) fn cases(&self) -> &[AnyCase] {
        match &self.0 {
            Origin::Artifact(cases) => cases,
            Origin::Choices { drawn, .. } => std::slice::from_ref(drawn),
        }
    }

    /// Draws a case from the same bytes, limited to what `domains` allow. Returns `None` for an
    /// artifact.
    pub(crate) fn redrawn(&self, domains: &[(Level, Domain)]) -> Option<AnyCase> {
        let Origin::Choices { bytes, .. } = &self.0 else { return None };
        Some(AnyCase::draw_one(&mut Dice::from_bytes(bytes), domains))
    }
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let bytes = input.peek_bytes(input.len()).unwrap_or_default();
        if HAS_MUTATOR || artifact::has_header(bytes) {
            input.bytes(bytes.len())?;
            return Self::of_artifact(bytes).map_err(|_| arbitrary::Error::IncorrectFormat);
        }
        let (case, bytes_used) = Self::of_choices(bytes);
        input.bytes(bytes_used)?;
        Ok(case)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.cases().iter().map(line).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Formats the FEN and the moves. A question other than "legal moves" follows in brackets.
fn line(case: &AnyCase) -> String {
    let fields = case.fields();
    let mut text = fields.fen;
    if !fields.moves.is_empty() {
        text += &format!(" moves {}", fields.moves.join(" "));
    }
    let remarks = [
        fields.chess960.then(|| "Chess960".to_owned()),
        fields.depth.filter(|&depth| depth > 1).map(|depth| format!("perft {depth}")),
        fields.square.map(|square| format!("{} from {square}", case.level())),
        fields.ask.map(|ask| format!("asked: {ask}")),
        fields.other.map(|other| format!("compared with {other}")),
    ];
    let remarks: Vec<String> = remarks.into_iter().flatten().collect();
    if !remarks.is_empty() {
        text += &format!(" ({})", remarks.join("; "));
    }
    text
}
