//! The lines of the `state` level in the line protocol. One case may take several.

use raydiff_board::{Move, Position};
use raydiff_question::{
    failure::NoAnswer,
    offers::{Offer, Offers},
    text::join,
    traits::AnswerCases,
};

use super::{
    answer::{StateAnswer, WrittenFen},
    case::{Ask, StateCase},
    convention::Convention,
    line::Line,
    rules::EnPassant,
};

/// The line that asks about a case, or about its own key if it compares several.
pub fn request(case: &StateCase) -> String {
    match &case.ask {
        Ask::Accepts(moves) => format!("accepts {} {}", join(moves, ","), case.line),
        ask => format!("{} {}", ask.word(), case.line),
    }
}

/// The answer that a reply to that line means, if it is one.
pub fn read_reply(case: &StateCase, reply: &str) -> Option<StateAnswer> {
    let words: Vec<&str> = reply.split_whitespace().collect();
    let moves = || words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<Move>>>();
    match &case.ask {
        Ask::Legal | Ask::Captures => Some(StateAnswer::moves(moves()?)),
        Ask::Accepts(asked) => {
            let accepted = moves()?;
            let is_answer = accepted.iter().all(|mv| asked.contains(mv));
            is_answer.then(|| StateAnswer::moves(accepted))
        }
        Ask::Fen if words.len() == 6 => WrittenFen::with_any_ranks(&words).map(StateAnswer::Fen),
        Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) if words.len() == 1 => {
            Some(StateAnswer::Key(reply.trim().to_owned()))
        }
        Ask::Fen | Ask::Key | Ask::KeyAsLoaded | Ask::KeyPair(_) => None,
        Ask::Status(compared) => {
            let said: Option<Offers> = words.iter().map(|it| it.parse::<Offer>().ok()).collect();
            let said = said.filter(|&said| Offers::STATUS.includes(said))?;
            Some(StateAnswer::Status(said.among(*compared)))
        }
    }
}

/// Answers cases through `ask`, which is given cases that take one request each. It gets them all
/// at once, so the keys that are compared come from one process.
pub fn answer_by_requests(
    cases: &[StateCase],
    answers: &mut Vec<StateAnswer>,
    ask: &mut AnswerCases<StateCase>,
) -> Result<(), NoAnswer> {
    let parts: Vec<Vec<StateCase>> = cases.iter().map(parts).collect();
    let mut replies = Vec::new();
    let outcome = ask(&parts.concat(), &mut replies);
    let mut unused = replies.as_slice();
    for parts_of_case in &parts {
        let Some((its_replies, later)) = unused.split_at_checked(parts_of_case.len()) else {
            break;
        };
        answers.push(put_together(its_replies));
        unused = later;
    }
    outcome
}

/// The single requests of a case. Its own line comes first.
fn parts(case: &StateCase) -> Vec<StateCase> {
    let key_at = |line: Line| StateCase { line, ask: Ask::Key };
    match &case.ask {
        Ask::KeyPair(other) => vec![case.asking(Ask::Key), key_at(other.clone())],
        Ask::KeyAsLoaded => {
            let end = case.line.end();
            let mut parts = vec![case.asking(Ask::Key), key_at(Line::loaded(end))];
            if EnPassant::of(&end).is_idle() {
                // One of the two is the FEN that the target would write.
                parts.push(key_at(Line::loaded(Position { en_passant: None, ..end })));
            }
            parts
        }
        Ask::Fen if depends_on_convention(&case.line) => {
            let telling = Convention::telling_lines(case.line.start.chess960);
            [case.clone()].into_iter().chain(telling.map(|line| case.on(line))).collect()
        }
        _ => vec![case.clone()],
    }
}

fn depends_on_convention(line: &Line) -> bool {
    EnPassant::of(&line.end()).is_idle() && !line.standing_moves().is_empty()
}

/// The answer that the replies to the parts of one case make.
fn put_together(replies: &[StateAnswer]) -> StateAnswer {
    use StateAnswer::{Fen, Key};
    match replies {
        [Fen(own), Fen(without_taker), Fen(pinned)] => {
            let mut own = own.clone();
            let seen = Convention::seen(without_taker.has_en_passant(), pinned.has_en_passant());
            own.convention = Some(seen);
            Fen(own)
        }
        [own @ Key(_), others @ ..] if !others.is_empty() => {
            StateAnswer::KeysAreEqual(others.contains(own))
        }
        _ => replies[0].clone(),
    }
}

#[cfg(test)]
mod tests {
    use raydiff_question::failure::{Failure, FindingKind};

    use super::*;

    fn after_e4(ask: Ask) -> StateCase {
        StateCase { line: "startpos moves e2e4".parse().unwrap(), ask }
    }

    #[test]
    fn the_moves_to_test_come_before_the_fen() {
        let moves = vec!["e7e5".parse().unwrap(), "e7e4".parse().unwrap()];
        let wanted = format!("accepts e7e5,e7e4 {} moves e2e4", Position::START);
        assert_eq!(request(&after_e4(Ask::Accepts(moves))), wanted);
    }

    #[test]
    fn a_malformed_reply_is_no_answer() {
        let is_read = |ask: Ask, reply| read_reply(&after_e4(ask), reply).is_some();
        assert!(is_read(Ask::Fen, Position::START));
        assert!(!is_read(Ask::Fen, "8/8/8/8/8/8/8/8 w - -"));
        assert!(!is_read(Ask::Fen, "8/8/8 w - - 0 1"));
        assert!(is_read(Ask::Key, "-12") && !is_read(Ask::Key, "") && !is_read(Ask::Key, "a b"));
        assert!(is_read(Ask::Status(Offer::Mate.into()), "check fifty"));
        assert!(!is_read(Ask::Status(Offers::STATUS), "draw"));
        assert!(!is_read(Ask::Status(Offers::STATUS), "fen"));
        assert!(!is_read(Ask::Accepts(vec!["e7e5".parse().unwrap()]), "d7d5"));
    }

    #[test]
    fn a_case_whose_requests_are_not_all_answered_has_no_answer() {
        let cases = [after_e4(Ask::KeyAsLoaded), after_e4(Ask::KeyAsLoaded)];
        let mut answers = Vec::new();
        let outcome = answer_by_requests(&cases, &mut answers, &mut |requests, replies| {
            assert_eq!(requests.len(), 6);
            replies.extend(["a", "b", "a", "a"].map(|key| StateAnswer::Key(key.into())));
            Err(Failure::new(FindingKind::Crash, "ended").into())
        });
        assert!(outcome.is_err());
        assert_eq!(answers, [StateAnswer::KeysAreEqual(true)]);
    }
}
