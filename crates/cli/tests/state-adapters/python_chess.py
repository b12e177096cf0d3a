"""python-chess at the state level.

The first argument is its en passant convention: legal, xfen or fen. The words to offer may follow.
"""

import sys

import chess
import chess.polyglot

USUAL_WORDS = "legal fen key undo captures accepts check mate stalemate repetition fifty"


def board_of(words):
    board = chess.Board(" ".join(words[:6]))
    for word in words[7:]:
        if word == "undo":
            board.pop()
        else:
            board.push_uci(word)
    return board


def status(board):
    facts = {
        "check": board.is_check(),
        "mate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "repetition": board.is_repetition(3),
        "fifty": board.is_fifty_moves(),
        "insufficient": board.is_insufficient_material(),
    }
    return [word for word, holds in facts.items() if holds]


def parse(board, text):
    try:
        return board.parse_san(text)
    except ValueError:
        return "-"


def loads(text):
    try:
        chess.Board(text)
    except ValueError:
        return "no"
    return "yes"


def answer(question, words):
    if question == "raydiff":
        return ["ready", *(sys.argv[2:] or [USUAL_WORDS])]
    if question == "loads":
        return [loads(" ".join(words))]
    if question == "san":
        board = board_of(words[1:])
        return [board.san(chess.Move.from_uci(move)) for move in words[0].split(",")]
    if question == "parse":
        board = board_of(words[1:])
        return [parse(board, text) for text in words[0].split(",")]
    if question == "accepts":
        board = board_of(words[1:])
        return [move for move in words[0].split(",") if board.is_legal(chess.Move.from_uci(move))]
    board = board_of(words)
    if question == "fen":
        return [board.fen(en_passant=sys.argv[1])]
    if question == "key":
        return [chess.polyglot.zobrist_hash(board)]
    if question == "captures":
        return board.generate_legal_captures()
    if question == "pseudo":
        return board.pseudo_legal_moves
    if question == "checks":
        return filter(board.gives_check, board.legal_moves)
    return status(board) if question == "status" else board.legal_moves


for line in sys.stdin:
    question, *words = line.split()
    print(*answer(question, words), flush=True)
