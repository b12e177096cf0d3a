"""Connects a move generator to raydiff. Put yours under YOUR CODE, and run:

    raydiff fuzz -t 'pipe:python3 raydiff_adapter.py'

Standard output is for answers, so print anything else on standard error.
"""

from __future__ import annotations

import os
import sys

from raydiff_stand_in import Board

# ---- YOUR CODE: replace the stand-in's Board and its three calls, then delete its file ----

# What raydiff may ask: legal, and any word from OPTIONAL. Add chess960 if you play that too.
OFFERS = "legal"


def load_fen(fen: str, chess960: bool) -> Board:
    """Sets up a position. An exception, here or below, becomes a finding with its text."""
    return Board(fen)


def play_move(board: Board, move: str) -> None:
    """Plays a move such as e2e4, e1g1 or a7a8q."""
    board.play(move)


def legal_moves(board: Board) -> list[str]:
    """The legal moves, written the same way, in any order."""
    return board.legal_moves()


# ---- OPTIONAL: to test your sliders alone, fill one in and add its name to OFFERS ----


def attacks(piece: str, square: int, occupied: int) -> int:
    """The bitboard that an R, B or Q attacks, first blockers included. 0 is a1, and 7 is h1."""
    raise NotImplementedError("attacks is not filled in")


def slides(placement: str, square: str) -> list[str]:
    """The moves of the slider on a square such as d4, checks ignored, from a FEN's first field."""
    raise NotImplementedError("slides is not filled in")


# ---- OPTIONAL: to test your board's state, fill any in and add its word to OFFERS ----
#
# Only what is offered is called. Each example runs on the stand-in, in place of the next line.


def state_undo(board: Board) -> None:
    """`undo`: takes the last move back."""
    # For example: board.undo()
    raise NotImplementedError("undo is not filled in")


def state_fen(board: Board) -> str:
    """`fen`: the FEN, with all six fields."""
    # For example: return board.fen()
    raise NotImplementedError("fen is not filled in")


def state_key(board: Board) -> int:
    """`key`: the position's hash. It is only compared with your other keys."""
    # For example: return board.key()
    raise NotImplementedError("key is not filled in")


def state_captures(board: Board) -> list[str]:
    """`captures`: the legal moves from your captures-only generator, en passant included."""
    # For example: return board.captures()
    raise NotImplementedError("captures is not filled in")


def state_accepts(board: Board, move: str) -> bool:
    """`accepts`: whether your test of a single move calls this one legal."""
    # For example: return board.accepts(move)
    raise NotImplementedError("accepts is not filled in")


def state_status(board: Board) -> list[str]:
    """`check`, `mate`, `stalemate`, `repetition`, `fifty`, `insufficient`: those that hold."""
    # For example: return board.status()
    raise NotImplementedError("status is not filled in")


# ---- OPTIONAL: more of a rules library. The stand-in has none of these ----


def state_null(board: Board) -> None:
    """`null`: passes the turn. If `undo` follows, it takes this back."""
    raise NotImplementedError("null is not filled in")


def state_pseudo(board: Board) -> list[str]:
    """`pseudo`: the pseudo-legal moves, which may leave the king attacked."""
    raise NotImplementedError("pseudo is not filled in")


def state_checks(board: Board) -> list[str]:
    """`checks`: the legal moves that give check, by your gives-check test."""
    raise NotImplementedError("checks is not filled in")


def state_san(board: Board, move: str) -> str:
    """`san`: a legal move in SAN, such as Nbd2, exd8=Q+ or O-O."""
    raise NotImplementedError("san is not filled in")


def state_parse(board: Board, text: str) -> str:
    """`parse`: the move that a text in SAN names, written like e2e4, or "-" if it is refused."""
    raise NotImplementedError("parse is not filled in")


def state_loads(text: str, chess960: bool) -> bool:
    """`loads`: whether you accept this text as a FEN. Catch the exception that refuses one.

    If you accept it, list its moves too before you return: that must not crash either.
    """
    raise NotImplementedError("loads is not filled in")


# ---- THE PROTOCOL: a question a line, an answer a line. Nothing below needs to change ----


def position(words: list[str], chess960: bool) -> Board:
    """Reads the six fields of a FEN, which `moves` and some moves, `undo` or 0000 may follow."""
    board = load_fen(" ".join(words[:6]), chess960)
    for move in words[7:]:
        if move == "undo":
            state_undo(board)
        elif move == "0000":
            state_null(board)
        else:
            play_move(board, move)
    return board


def answer(question: str, words: list[str], chess960: bool) -> str:
    if question == "raydiff":
        # The stand-in adds a word to the greeting, for as long as it is in use.
        return "ready " + OFFERS + os.environ.get("RAYDIFF_STAND_IN", "")
    if question == "chess960":
        return "ok"
    if question == "legal":
        return " ".join(legal_moves(position(words, chess960)))
    if question == "attacks":
        square = "abcdefgh".index(words[1][0]) + 8 * "12345678".index(words[1][1])
        return hex(attacks(words[0], square, int(words[2], 16)))
    if question == "slides":
        return " ".join(slides(words[0], words[1]))
    if question == "fen":
        return state_fen(position(words, chess960))
    if question == "key":
        return hex(state_key(position(words, chess960)))
    if question == "captures":
        return " ".join(state_captures(position(words, chess960)))
    if question == "accepts":
        board = position(words[1:], chess960)
        return " ".join(move for move in words[0].split(",") if state_accepts(board, move))
    if question == "status":
        return " ".join(state_status(position(words, chess960)))
    if question == "pseudo":
        return " ".join(state_pseudo(position(words, chess960)))
    if question == "checks":
        return " ".join(state_checks(position(words, chess960)))
    if question in ("san", "parse"):
        board = position(words[1:], chess960)
        convert = state_san if question == "san" else state_parse
        return " ".join(convert(board, item) for item in words[0].split(","))
    if question == "loads":
        return "yes" if state_loads(" ".join(words), chess960) else "no"
    return "error unknown question " + question


def main() -> None:
    chess960 = False
    for line in sys.stdin:
        words = line.strip().split(" ")
        if words[0] == "chess960":
            chess960 = True
        try:
            reply = answer(words[0], words[1:], chess960)
        except Exception as error:  # noqa: BLE001 (whatever the generator raises is the answer)
            reply = f"error {type(error).__name__}: {error}"
        print(" ".join(reply.splitlines()), flush=True)


if __name__ == "__main__":
    main()
