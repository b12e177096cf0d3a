// A small generator for standard chess, so that the adapter runs. Delete it once yours is in.
import { createHash } from "node:crypto";

// Tells raydiff that a pass is the stand-in's. The adapter adds it to its greeting.
globalThis.raydiffStandIn = " stand-in";

// The board is 10 squares wide and 12 high, so that a step off the edge lands on OFF_BOARD.
const NORTH = 10;
const A1 = 21;
const A8 = 91;
const EMPTY = ".";
const OFF_BOARD = " ";
const STRAIGHT = [1, -1, 10, -10];
const DIAGONAL = [9, -9, 11, -11];
const JUMPS = [8, -8, 12, -12, 19, -19, 21, -21];
const ROOK_OF_RIGHT = { K: A1 + 7, Q: A1, k: A8 + 7, q: A8 };

function squareNamed(name) {
  return A1 + "abcdefgh".indexOf(name[0]) + NORTH * "12345678".indexOf(name[1]);
}

function nameOf(square) {
  return "abcdefgh"[(square - A1) % NORTH] + "12345678"[Math.floor((square - A1) / NORTH)];
}

function coloured(piece, white) {
  return white ? piece.toUpperCase() : piece.toLowerCase();
}

function stepsOf(piece) {
  if ("Pp".includes(piece)) return piece === "P" ? [9, 11] : [-9, -11];
  if ("Nn".includes(piece)) return JUMPS;
  if ("Bb".includes(piece)) return DIAGONAL;
  if ("Rr".includes(piece)) return STRAIGHT;
  return [...STRAIGHT, ...DIAGONAL];
}

class Position {
  squares = Array(120).fill(OFF_BOARD);
  white = true;
  castlingRooks = new Set();
  enPassant = 0;
  halfmoveClock = 0;
  moveNumber = 1;

  static fromFen(fen) {
    const fields = fen.split(" ");
    const position = new Position();
    let square = A8;
    for (const letter of fields[0].replace(/\d/g, (gap) => EMPTY.repeat(gap))) {
      if (letter === "/") square -= NORTH + 8;
      else position.squares[square++] = letter;
    }
    if (!fields[0].includes("K") || !fields[0].includes("k")) throw new Error("a king is missing");
    position.white = fields[1] === "w";
    for (const right of fields[2].replace("-", "")) {
      position.castlingRooks.add(ROOK_OF_RIGHT[right]);
    }
    position.enPassant = fields[3] === "-" ? 0 : squareNamed(fields[3]);
    position.halfmoveClock = Number(fields[4]);
    position.moveNumber = Number(fields[5]);
    return position;
  }

  after(move) {
    const after = Object.assign(new Position(), this);
    after.squares = [...this.squares];
    after.castlingRooks = new Set(this.castlingRooks);
    after.play(move);
    return after;
  }

  play(move) {
    const start = squareNamed(move.slice(0, 2));
    const end = squareNamed(move.slice(2, 4));
    const piece = this.squares[start];
    const kind = piece.toLowerCase();
    const forward = this.white ? NORTH : -NORTH;
    const home = this.white ? A1 : A8;
    const resetsClock = kind === "p" || this.squares[end] !== EMPTY;
    this.halfmoveClock = resetsClock ? 0 : this.halfmoveClock + 1;
    if (!this.white) this.moveNumber++;
    this.squares[start] = EMPTY;
    this.squares[end] = move.length === 5 ? coloured(move[4], this.white) : piece;
    if (kind === "p" && end === this.enPassant) this.squares[end - forward] = EMPTY;
    if (kind === "k" && Math.abs(end - start) === 2) {
      this.squares[end > start ? home + 7 : home] = EMPTY;
      this.squares[(start + end) / 2] = coloured("r", this.white);
    }
    if (kind === "k") {
      this.castlingRooks.delete(home);
      this.castlingRooks.delete(home + 7);
    }
    this.castlingRooks.delete(start);
    this.castlingRooks.delete(end);
    this.enPassant = kind === "p" && end === start + 2 * forward ? start + forward : 0;
    this.white = !this.white;
  }

  legalMoves() {
    const moves = [];
    for (let start = A1; start <= A8 + 7; start++) {
      if (!this.holds(start, this.white)) continue;
      for (const end of this.targets(start)) {
        const move = nameOf(start) + nameOf(end);
        if (this.exposesKing(move)) continue;
        if ("Pp".includes(this.squares[start]) && "18".includes(move[3])) {
          for (const promotion of "qrbn") moves.push(move + promotion);
        } else {
          moves.push(move);
        }
      }
    }
    return moves;
  }

  holds(square, white) {
    return (white ? "PNBRQK" : "pnbrqk").includes(this.squares[square]);
  }

  attacks(piece, start) {
    const attacked = [];
    const isSlider = "BRQbrq".includes(piece);
    for (const step of stepsOf(piece)) {
      for (let square = start + step; this.squares[square] !== OFF_BOARD; square += step) {
        attacked.push(square);
        if (this.squares[square] !== EMPTY || !isSlider) break;
      }
    }
    return attacked;
  }

  // An enemy attacks a square if our own piece of its kind, put there, would attack it.
  isUnsafe(square, white) {
    for (const kind of "pnbrqk") {
      const enemy = coloured(kind, !white);
      for (const seen of this.attacks(coloured(kind, white), square)) {
        if (this.squares[seen] === enemy) return true;
      }
    }
    return false;
  }

  exposesKing(move) {
    return this.after(move).isInCheck(this.white);
  }

  isInCheck(white) {
    return this.isUnsafe(this.squares.indexOf(coloured("k", white)), white);
  }

  // Where a piece may go, whether or not that exposes its king.
  targets(start) {
    const piece = this.squares[start];
    if ("Pp".includes(piece)) return this.pawnTargets(start);
    const targets = this.attacks(piece, start).filter((end) => !this.holds(end, this.white));
    if ("Kk".includes(piece) && this.mayCastle(start, start + 3)) targets.push(start + 2);
    if ("Kk".includes(piece) && this.mayCastle(start, start - 4)) targets.push(start - 2);
    return targets;
  }

  pawnTargets(start) {
    const targets = [];
    for (const end of this.attacks(this.squares[start], start)) {
      if (this.holds(end, !this.white) || end === this.enPassant) targets.push(end);
    }
    const forward = this.white ? NORTH : -NORTH;
    const isUnmoved = nameOf(start)[1] === (this.white ? "2" : "7");
    if (this.squares[start + forward] !== EMPTY) return targets;
    targets.push(start + forward);
    if (isUnmoved && this.squares[start + 2 * forward] === EMPTY) targets.push(start + 2 * forward);
    return targets;
  }

  mayCastle(king, rook) {
    if (!this.castlingRooks.has(rook) || !this.holds(rook, this.white)) return false;
    const step = rook > king ? 1 : -1;
    for (let square = king + step; square !== rook; square += step) {
      if (this.squares[square] !== EMPTY) return false;
    }
    return !this.isUnsafe(king, this.white) && !this.isUnsafe(king + step, this.white);
  }

  isEnPassant(move) {
    const isPawn = "Pp".includes(this.squares[squareNamed(move.slice(0, 2))]);
    return isPawn && squareNamed(move.slice(2, 4)) === this.enPassant;
  }

  isCapture(move) {
    return this.squares[squareNamed(move.slice(2, 4))] !== EMPTY || this.isEnPassant(move);
  }

  placement() {
    const ranks = [];
    for (let left = A8; left >= A1; left -= NORTH) {
      ranks.push(this.squares.slice(left, left + 8).join(""));
    }
    return ranks.join("/").replace(/\.+/g, (gap) => gap.length);
  }

  // The FEN without its clocks. It has an en passant square only if a pawn may take.
  identity() {
    const side = this.white ? "w" : "b";
    const rights = [..."KQkq"].filter((right) => this.castlingRooks.has(ROOK_OF_RIGHT[right]));
    let passed = "-";
    if (this.enPassant !== 0 && this.legalMoves().some((move) => this.isEnPassant(move))) {
      passed = nameOf(this.enPassant);
    }
    return [this.placement(), side, rights.join("") || "-", passed].join(" ");
  }
}

// A game: the current position, and those before it.
export class Board {
  history = [];

  constructor(fen) {
    this.now = Position.fromFen(fen);
  }

  play(move) {
    this.history.push(this.now);
    this.now = this.now.after(move);
  }

  undo() {
    if (this.history.length === 0) throw new Error("no move to take back");
    this.now = this.history.pop();
  }

  legalMoves() {
    return this.now.legalMoves();
  }

  fen() {
    return `${this.now.identity()} ${this.now.halfmoveClock} ${this.now.moveNumber}`;
  }

  key() {
    return createHash("sha256").update(this.now.identity()).digest().readBigUInt64BE();
  }

  captures() {
    return this.legalMoves().filter((move) => this.now.isCapture(move));
  }

  accepts(move) {
    return this.legalMoves().includes(move);
  }

  status() {
    const words = [];
    const inCheck = this.now.isInCheck(this.now.white);
    if (inCheck) words.push("check");
    if (this.legalMoves().length === 0) words.push(inCheck ? "mate" : "stalemate");
    const identity = this.now.identity();
    const repeats = this.history.filter((earlier) => earlier.identity() === identity).length;
    if (repeats >= 2) words.push("repetition");
    if (this.now.halfmoveClock >= 100) words.push("fifty");
    return words;
  }
}
