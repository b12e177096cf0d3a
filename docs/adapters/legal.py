"""python-chess, answering raydiff's `legal` level.

    pip install chess && raydiff fuzz -t 'pipe:python3 legal.py'

Put your own generator in place of `legal_moves`; the rest can stay.
"""

import sys

import chess


def legal_moves(fen: str, moves: list[str], chess960: bool) -> list[str]:
    board = chess.Board(fen, chess960=chess960)
    for move in moves:
        board.push_uci(move)
    return [move.uci() for move in board.legal_moves]


def main() -> None:
    chess960 = False
    for line in sys.stdin:
        words = line.split()
        if words[0] == "raydiff":
            answer = "ready legal chess960"
        elif words[0] == "chess960":
            chess960, answer = True, "ok"
        else:  # legal, the six fields of a FEN, and maybe `moves` and some moves
            answer = " ".join(legal_moves(" ".join(words[1:7]), words[8:], chess960))
        print(answer, flush=True)


if __name__ == "__main__":
    main()
