"""A UCI loop with no perft, on the stand-in generator of `raydiff init python`."""

import sys

from raydiff_stand_in import Board


def legal_moves(board: Board) -> list[str]:
    return board.legal_moves()


def make_move(board: Board, move: str) -> None:
    board.play(move)


def unmake_move(board: Board, move: str) -> None:
    board.undo()


def to_uci(move: str) -> str:
    return move


# PASTE THE PERFT HERE


board = Board("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
for line in sys.stdin:
    words = line.split()
    if words == ["quit"]:
        break
    if words == ["uci"]:
        print("uciok", flush=True)
    if words == ["isready"]:
        print("readyok", flush=True)
    if line.startswith("position fen "):
        board = Board(" ".join(words[2:8]))
        for move in words[9:]:
            board.play(move)
    if line.startswith("go perft "):
        perft(board, int(line.split()[2]), True)
