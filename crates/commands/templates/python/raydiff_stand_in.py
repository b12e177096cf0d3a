"""A small generator for standard chess, so that the adapter runs. Delete it once yours is in."""

import copy
import hashlib
import os
import re

# Tells raydiff that a pass is the stand-in's. The adapter adds it to its greeting.
os.environ["RAYDIFF_STAND_IN"] = " stand-in"

# The board is 10 squares wide and 12 high, so that a step off the edge lands on OFF_BOARD.
NORTH = 10
A1 = 21
A8 = 91
EMPTY = "."
OFF_BOARD = " "
STRAIGHT = [1, -1, 10, -10]
DIAGONAL = [9, -9, 11, -11]
JUMPS = [8, -8, 12, -12, 19, -19, 21, -21]
ROOK_OF_RIGHT = {"K": A1 + 7, "Q": A1, "k": A8 + 7, "q": A8}


def square_named(name: str) -> int:
    return A1 + "abcdefgh".index(name[0]) + NORTH * "12345678".index(name[1])


def name_of(square: int) -> str:
    return "abcdefgh"[(square - A1) % NORTH] + "12345678"[(square - A1) // NORTH]


def coloured(piece: str, white: bool) -> str:
    return piece.upper() if white else piece.lower()


def steps_of(piece: str) -> list[int]:
    if piece in "Pp":
        return [9, 11] if piece == "P" else [-9, -11]
    if piece in "Nn":
        return JUMPS
    if piece in "Bb":
        return DIAGONAL
    if piece in "Rr":
        return STRAIGHT
    return STRAIGHT + DIAGONAL


class Position:
    def __init__(self, fen: str) -> None:
        fields = fen.split()
        self.squares = [OFF_BOARD] * 120
        square = A8
        for letter in fields[0]:
            if letter == "/":
                square -= NORTH + 8
                continue
            for piece in EMPTY * int(letter) if letter.isdigit() else letter:
                self.squares[square] = piece
                square += 1
        if "K" not in self.squares or "k" not in self.squares:
            raise ValueError("a king is missing")
        self.white = fields[1] == "w"
        self.castling_rooks = {ROOK_OF_RIGHT[right] for right in fields[2].strip("-")}
        self.en_passant = 0 if fields[3] == "-" else square_named(fields[3])
        self.halfmove_clock = int(fields[4])
        self.move_number = int(fields[5])

    def after(self, move: str) -> "Position":
        after = copy.copy(self)
        after.squares = self.squares.copy()
        after.castling_rooks = self.castling_rooks.copy()
        after.play(move)
        return after

    def play(self, move: str) -> None:
        start = square_named(move[0:2])
        end = square_named(move[2:4])
        piece = self.squares[start]
        forward = NORTH if self.white else -NORTH
        home = A1 if self.white else A8
        resets_clock = piece in "Pp" or self.squares[end] != EMPTY
        self.halfmove_clock = 0 if resets_clock else self.halfmove_clock + 1
        if not self.white:
            self.move_number += 1
        self.squares[start] = EMPTY
        self.squares[end] = coloured(move[4], self.white) if len(move) == 5 else piece
        if piece in "Pp" and end == self.en_passant:
            self.squares[end - forward] = EMPTY
        if piece in "Kk" and abs(end - start) == 2:
            self.squares[home + 7 if end > start else home] = EMPTY
            self.squares[(start + end) // 2] = coloured("r", self.white)
        if piece in "Kk":
            self.castling_rooks -= {home, home + 7}
        self.castling_rooks -= {start, end}
        self.en_passant = start + forward if piece in "Pp" and end == start + 2 * forward else 0
        self.white = not self.white

    def legal_moves(self) -> list[str]:
        moves = []
        for start, piece in enumerate(self.squares):
            if not self.holds(start, self.white):
                continue
            for end in self.targets(start):
                move = name_of(start) + name_of(end)
                if self.exposes_king(move):
                    continue
                if piece in "Pp" and move[3] in "18":
                    moves += [move + promotion for promotion in "qrbn"]
                else:
                    moves.append(move)
        return moves

    def holds(self, square: int, white: bool) -> bool:
        return self.squares[square].isupper() if white else self.squares[square].islower()

    def attacks(self, piece: str, start: int) -> list[int]:
        attacked = []
        for step in steps_of(piece):
            square = start + step
            while self.squares[square] != OFF_BOARD:
                attacked.append(square)
                if self.squares[square] != EMPTY or piece not in "BRQbrq":
                    break
                square += step
        return attacked

    def is_unsafe(self, square: int, white: bool) -> bool:
        """An enemy attacks a square if our own piece of its kind, put there, would attack it."""
        for kind in "pnbrqk":
            enemy = coloured(kind, not white)
            for seen in self.attacks(coloured(kind, white), square):
                if self.squares[seen] == enemy:
                    return True
        return False

    def exposes_king(self, move: str) -> bool:
        return self.after(move).is_in_check(self.white)

    def is_in_check(self, white: bool) -> bool:
        return self.is_unsafe(self.squares.index(coloured("k", white)), white)

    def targets(self, start: int) -> list[int]:
        """Where a piece may go, whether or not that exposes its king."""
        piece = self.squares[start]
        if piece in "Pp":
            return self.pawn_targets(start)
        targets = [end for end in self.attacks(piece, start) if not self.holds(end, self.white)]
        if piece in "Kk" and self.may_castle(start, start + 3):
            targets.append(start + 2)
        if piece in "Kk" and self.may_castle(start, start - 4):
            targets.append(start - 2)
        return targets

    def pawn_targets(self, start: int) -> list[int]:
        targets = []
        for end in self.attacks(self.squares[start], start):
            if self.holds(end, not self.white) or end == self.en_passant:
                targets.append(end)
        forward = NORTH if self.white else -NORTH
        is_unmoved = name_of(start)[1] == ("2" if self.white else "7")
        if self.squares[start + forward] == EMPTY:
            targets.append(start + forward)
            if is_unmoved and self.squares[start + 2 * forward] == EMPTY:
                targets.append(start + 2 * forward)
        return targets

    def may_castle(self, king: int, rook: int) -> bool:
        if rook not in self.castling_rooks or not self.holds(rook, self.white):
            return False
        step = 1 if rook > king else -1
        for square in range(king + step, rook, step):
            if self.squares[square] != EMPTY:
                return False
        return not self.is_unsafe(king, self.white) and not self.is_unsafe(king + step, self.white)

    def is_en_passant(self, move: str) -> bool:
        is_pawn = self.squares[square_named(move[0:2])] in "Pp"
        return is_pawn and square_named(move[2:4]) == self.en_passant

    def is_capture(self, move: str) -> bool:
        return self.squares[square_named(move[2:4])] != EMPTY or self.is_en_passant(move)

    def placement(self) -> str:
        ranks = ["".join(self.squares[left : left + 8]) for left in range(A8, A1 - 1, -NORTH)]
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))

    def identity(self) -> str:
        """The FEN without its clocks. It has an en passant square only if a pawn may take."""
        side = "w" if self.white else "b"
        rights = "".join(right for right in "KQkq" if ROOK_OF_RIGHT[right] in self.castling_rooks)
        passed = "-"
        if self.en_passant and any(self.is_en_passant(move) for move in self.legal_moves()):
            passed = name_of(self.en_passant)
        return " ".join([self.placement(), side, rights or "-", passed])


class Board:
    """A game: the current position, and those before it."""

    def __init__(self, fen: str) -> None:
        self.now = Position(fen)
        self.history: list[Position] = []

    def play(self, move: str) -> None:
        self.history.append(self.now)
        self.now = self.now.after(move)

    def undo(self) -> None:
        self.now = self.history.pop()

    def legal_moves(self) -> list[str]:
        return self.now.legal_moves()

    def fen(self) -> str:
        return f"{self.now.identity()} {self.now.halfmove_clock} {self.now.move_number}"

    def key(self) -> int:
        return int(hashlib.sha256(self.now.identity().encode()).hexdigest()[:16], 16)

    def captures(self) -> list[str]:
        return [move for move in self.legal_moves() if self.now.is_capture(move)]

    def accepts(self, move: str) -> bool:
        return move in self.legal_moves()

    def status(self) -> list[str]:
        words = []
        in_check = self.now.is_in_check(self.now.white)
        if in_check:
            words.append("check")
        if not self.legal_moves():
            words.append("mate" if in_check else "stalemate")
        if [earlier.identity() for earlier in self.history].count(self.now.identity()) >= 2:
            words.append("repetition")
        if self.now.halfmove_clock >= 100:
            words.append("fifty")
        return words
