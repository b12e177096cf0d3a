// A UCI loop with no perft. It gets its legal moves from `raydiff serve`.
using System;
using System.Collections.Generic;
using System.Diagnostics;

class Uci
{
    // A `position` command that ends with its moves.
    class Board
    {
        public string Command = "position startpos moves";
    }

    static readonly Process Server = StartServer();

    static Process StartServer()
    {
        bool hasBug = Environment.GetEnvironmentVariable("PLANTED_BUG") != null;
        string target = hasBug ? "mutant:castles-past-pawn" : "magic";
        return Process.Start(new ProcessStartInfo("raydiff", "serve -t " + target)
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
        });
    }

    static List<string> LegalMoves(Board board)
    {
        Server.StandardInput.Write(board.Command + "\ngo perft 1\nisready\n");
        var moves = new List<string>();
        string line;
        while ((line = Server.StandardOutput.ReadLine()) != "readyok")
        {
            if (line.EndsWith(": 1") && !line.StartsWith("Nodes")) moves.Add(line.Split(':')[0]);
        }
        return moves;
    }

    static void MakeMove(Board board, string move) => board.Command += " " + move;

    static void UnmakeMove(Board board, string move)
    {
        board.Command = board.Command.Remove(board.Command.LastIndexOf(' '));
    }

    static string ToUci(string move) => move;

    // PASTE THE PERFT HERE

    static void Main()
    {
        var board = new Board();
        string line;
        while ((line = Console.ReadLine()) != null && line != "quit")
        {
            if (line == "uci") Console.WriteLine("uciok");
            if (line == "isready") Console.WriteLine("readyok");
            if (line.StartsWith("position "))
            {
                board.Command = line.Contains(" moves") ? line : line + " moves";
            }
            if (line.StartsWith("go perft ")) Perft(board, int.Parse(line.Substring(9)), true);
        }
    }
}
