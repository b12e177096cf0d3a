// A UCI loop with no perft. It gets its legal moves from `raydiff serve`.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// Board is a `position` command that ends with its moves.
type Board struct {
	command string
}

var toServer io.Writer
var fromServer *bufio.Scanner

func startServer() {
	target := "magic"
	if os.Getenv("PLANTED_BUG") != "" {
		target = "mutant:castles-past-pawn"
	}
	server := exec.Command("raydiff", "serve", "-t", target)
	toServer, _ = server.StdinPipe()
	output, _ := server.StdoutPipe()
	fromServer = bufio.NewScanner(output)
	if err := server.Start(); err != nil {
		panic(err)
	}
}

func legalMoves(board *Board) []string {
	fmt.Fprintf(toServer, "%s\ngo perft 1\nisready\n", board.command)
	var moves []string
	for fromServer.Scan() && fromServer.Text() != "readyok" {
		move, count, _ := strings.Cut(fromServer.Text(), ": ")
		if count == "1" && move != "Nodes searched" {
			moves = append(moves, move)
		}
	}
	return moves
}

func makeMove(board *Board, move string) {
	board.command += " " + move
}

func unmakeMove(board *Board, move string) {
	board.command = strings.TrimSuffix(board.command, " "+move)
}

func toUCI(move string) string {
	return move
}

// PASTE THE PERFT HERE

func main() {
	startServer()
	board := Board{"position startpos moves"}
	input := bufio.NewScanner(os.Stdin)
	for input.Scan() && input.Text() != "quit" {
		line := input.Text()
		if line == "uci" {
			fmt.Println("uciok")
		}
		if line == "isready" {
			fmt.Println("readyok")
		}
		if strings.HasPrefix(line, "position ") {
			board = Board{line}
			if !strings.Contains(line, " moves") {
				board.command += " moves"
			}
		}
		var depth int
		if _, err := fmt.Sscanf(line, "go perft %d", &depth); err == nil {
			perft(&board, depth, true)
		}
	}
}
