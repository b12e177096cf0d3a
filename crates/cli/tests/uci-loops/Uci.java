// A UCI loop with no perft, on the stand-in generator of `raydiff init java`.
import java.util.List;
import java.util.Scanner;

public class Uci {
    static final String START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    static class Board {
        RaydiffStandIn game = new RaydiffStandIn(START);
    }

    static List<String> legalMoves(Board board) {
        return board.game.legalMoves();
    }

    static void makeMove(Board board, String move) {
        board.game.play(move);
    }

    static void unmakeMove(Board board, String move) {
        board.game.undo();
    }

    static String toUci(String move) {
        return move;
    }

    // PASTE THE PERFT HERE

    public static void main(String[] args) {
        Board board = new Board();
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine()) {
            String line = in.nextLine();
            if (line.equals("quit")) break;
            if (line.equals("uci")) System.out.println("uciok");
            if (line.equals("isready")) System.out.println("readyok");
            if (line.startsWith("position fen ")) {
                board.game = new RaydiffStandIn(line.substring(13));
                String[] words = line.split(" ");
                for (int i = 9; i < words.length; i++) board.game.play(words[i]);
            }
            if (line.startsWith("go perft ")) {
                perft(board, Integer.parseInt(line.substring(9)), true);
            }
        }
    }
}
