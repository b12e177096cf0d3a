// A UCI loop with no perft, on the stand-in generator of `raydiff init js`.
import { createInterface } from "node:readline";

import { Board } from "./raydiff_stand_in.mjs";

function legalMoves(board) {
  return board.legalMoves();
}

function makeMove(board, move) {
  board.play(move);
}

function unmakeMove(board, move) {
  board.undo();
}

function toUci(move) {
  return move;
}

// PASTE THE PERFT HERE

let board = new Board("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
for await (const line of createInterface({ input: process.stdin })) {
  const words = line.split(" ");
  if (line === "quit") process.exit(0);
  if (line === "uci") console.log("uciok");
  if (line === "isready") console.log("readyok");
  if (line.startsWith("position fen ")) {
    board = new Board(words.slice(2, 8).join(" "));
    for (const move of words.slice(9)) board.play(move);
  }
  if (line.startsWith("go perft ")) perft(board, Number(line.split(" ")[2]), true);
}
