"""python-chess at the state level. The argument is its en passant convention: legal, xfen or fen."""

import sys

import chess
import chess.polyglot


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
    }
    return [word for word, holds in facts.items() if holds]


def answer(question, words):
    if question == "raydiff":
        return ["ready legal fen key undo captures accepts check mate stalemate repetition fifty"]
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
    return status(board) if question == "status" else board.legal_moves


for line in sys.stdin:
    question, *words = line.split()
    print(*answer(question, words), flush=True)
