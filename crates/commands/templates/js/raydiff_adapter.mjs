// Connects a move generator to raydiff. Put yours under YOUR CODE, and run:
//
//     raydiff fuzz -t 'pipe:node raydiff_adapter.mjs'
//
// Standard output is for answers, so print anything else with console.error.
import { createInterface } from "node:readline";

import { Board } from "./raydiff_stand_in.mjs";

// ---- YOUR CODE: replace the stand-in's Board and its three calls, then delete its file ----

// What raydiff may ask: legal, and any word from OPTIONAL. Add chess960 if you play that too.
const OFFERS = "legal";

// Sets up a position. An exception, here or below, becomes a finding with its text.
function loadFen(fen, chess960) {
  return new Board(fen);
}

// Plays a move such as e2e4, e1g1 or a7a8q.
function playMove(board, move) {
  board.play(move);
}

// An array of the legal moves, written the same way, in any order.
function legalMoves(board) {
  return board.legalMoves();
}

// ---- OPTIONAL: to test your sliders alone, fill one in and add its name to OFFERS ----

// The bitboard that an R, B or Q attacks, first blockers included. 0 is a1, and 7 is h1.
// Bitboards are BigInts.
function attacks(piece, square, occupied) {
  throw new Error("attacks is not filled in");
}

// The moves of the slider on a square such as d4, checks ignored, from a FEN's first field.
function slides(placement, square) {
  throw new Error("slides is not filled in");
}

// ---- OPTIONAL: to test your board's state, fill any in and add its word to OFFERS ----
//
// Only what is offered is called. Each example runs on the stand-in, in place of the next line.

// `undo`: takes the last move back.
function stateUndo(board) {
  // For example: board.undo();
  throw new Error("undo is not filled in");
}

// `fen`: the FEN, with all six fields.
function stateFen(board) {
  // For example: return board.fen();
  throw new Error("fen is not filled in");
}

// `key`: the position's hash, a BigInt, number or word. It is only compared with your other keys.
function stateKey(board) {
  // For example: return board.key();
  throw new Error("key is not filled in");
}

// `captures`: the legal moves from your captures-only generator, en passant included.
function stateCaptures(board) {
  // For example: return board.captures();
  throw new Error("captures is not filled in");
}

// `accepts`: whether your test of a single move calls this one legal.
function stateAccepts(board, move) {
  // For example: return board.accepts(move);
  throw new Error("accepts is not filled in");
}

// `check`, `mate`, `stalemate`, `repetition`, `fifty`, `insufficient`: the offered ones that hold.
function stateStatus(board) {
  // For example: return board.status();
  throw new Error("status is not filled in");
}

// ---- OPTIONAL: more of a rules library. The stand-in has none of these ----

// `null`: passes the turn. If `undo` follows, it takes this back.
function stateNull(board) {
  throw new Error("null is not filled in");
}

// `pseudo`: the pseudo-legal moves, which may leave the king attacked.
function statePseudo(board) {
  throw new Error("pseudo is not filled in");
}

// `checks`: the legal moves that give check, by your gives-check test.
function stateChecks(board) {
  throw new Error("checks is not filled in");
}

// `san`: a legal move in SAN, such as Nbd2, exd8=Q+ or O-O.
function stateSan(board, move) {
  throw new Error("san is not filled in");
}

// `parse`: the move that a text in SAN names, written like e2e4, or "-" if you refuse the text.
function stateParse(board, text) {
  throw new Error("parse is not filled in");
}

// `loads`: whether you accept this text as a FEN. Catch the exception that refuses one.
// If you accept it, list its moves too before you return: that must not crash either.
function stateLoads(text, chess960) {
  throw new Error("loads is not filled in");
}

// ---- THE PROTOCOL: a question a line, an answer a line. Nothing below needs to change ----

// Reads the six fields of a FEN, which `moves` and some moves, `undo` or 0000 may follow.
function position(words, chess960) {
  const board = loadFen(words.slice(0, 6).join(" "), chess960);
  for (const move of words.slice(7)) {
    if (move === "undo") stateUndo(board);
    else if (move === "0000") stateNull(board);
    else playMove(board, move);
  }
  return board;
}

function answer(question, words, chess960) {
  // The stand-in adds a word to the greeting, for as long as it is in use.
  if (question === "raydiff") return "ready " + OFFERS + (globalThis.raydiffStandIn ?? "");
  if (question === "chess960") return "ok";
  if (question === "legal") return legalMoves(position(words, chess960)).join(" ");
  if (question === "attacks") {
    const square = "abcdefgh".indexOf(words[1][0]) + 8 * "12345678".indexOf(words[1][1]);
    const occupied = BigInt("0x" + words[2].replace("0x", ""));
    return BigInt.asUintN(64, attacks(words[0], square, occupied)).toString(16);
  }
  if (question === "slides") return slides(words[0], words[1]).join(" ");
  if (question === "fen") return stateFen(position(words, chess960));
  if (question === "key") return stateKey(position(words, chess960)).toString(16);
  if (question === "captures") return stateCaptures(position(words, chess960)).join(" ");
  if (question === "accepts") {
    const board = position(words.slice(1), chess960);
    return words[0].split(",").filter((move) => stateAccepts(board, move)).join(" ");
  }
  if (question === "status") return stateStatus(position(words, chess960)).join(" ");
  if (question === "pseudo") return statePseudo(position(words, chess960)).join(" ");
  if (question === "checks") return stateChecks(position(words, chess960)).join(" ");
  if (question === "san" || question === "parse") {
    const board = position(words.slice(1), chess960);
    const convert = question === "san" ? stateSan : stateParse;
    return words[0].split(",").map((item) => convert(board, item)).join(" ");
  }
  if (question === "loads") return stateLoads(words.join(" "), chess960) ? "yes" : "no";
  return "error unknown question " + question;
}

let chess960 = false;
for await (const line of createInterface({ input: process.stdin })) {
  const words = line.trim().split(" ");
  if (words[0] === "chess960") chess960 = true;
  let reply;
  try {
    reply = String(answer(words[0], words.slice(1), chess960));
  } catch (error) {
    reply = "error " + String(error);
  }
  process.stdout.write(reply.replace(/[\r\n]/g, " ") + "\n");
}
