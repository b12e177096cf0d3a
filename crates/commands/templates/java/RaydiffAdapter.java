// Connects a move generator to raydiff. Put yours under YOUR CODE, and run:
//
//     javac -cp . RaydiffAdapter.java && raydiff fuzz -t 'pipe:java -cp . RaydiffAdapter'
//
// Standard output is for answers, so print anything else on System.err.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

public class RaydiffAdapter {
    // ---- YOUR CODE: replace RaydiffStandIn and its three calls, then delete its file ----

    // What raydiff may ask: legal, and any word from OPTIONAL. Add chess960 if you play that too.
    static final String OFFERS = "legal";

    static RaydiffStandIn board;

    // Sets up a position. An exception, here or below, becomes a finding with its text.
    static void loadFen(String fen, boolean chess960) throws Exception {
        board = new RaydiffStandIn(fen);
    }

    // Plays a move such as e2e4, e1g1 or a7a8q.
    static void playMove(String move) throws Exception {
        board.play(move);
    }

    // The legal moves, written the same way, in any order.
    static List<String> legalMoves() throws Exception {
        return board.legalMoves();
    }

    // ---- OPTIONAL: to test your sliders alone, fill one in and add its name to OFFERS ----

    // The bitboard that an R, B or Q attacks, first blockers included. 0 is a1, and 7 is h1.
    static long attacks(char piece, int square, long occupied) {
        throw new UnsupportedOperationException("attacks is not filled in");
    }

    // The moves of the slider on a square such as d4, checks ignored, from a FEN's first field.
    static List<String> slides(String placement, String square) {
        throw new UnsupportedOperationException("slides is not filled in");
    }

    // ---- OPTIONAL: to test your board's state, fill any in and add its word to OFFERS ----
    //
    // Only what is offered is called. Each example runs on the stand-in, in place of the next line.

    // `undo`: takes the last move back.
    static void stateUndo() throws Exception {
        // For example: board.undo();
        throw new UnsupportedOperationException("undo is not filled in");
    }

    // `fen`: the FEN, with all six fields.
    static String stateFen() throws Exception {
        // For example: return board.fen();
        throw new UnsupportedOperationException("fen is not filled in");
    }

    // `key`: the position's hash. It is only compared with your other keys.
    static long stateKey() throws Exception {
        // For example: return board.key();
        throw new UnsupportedOperationException("key is not filled in");
    }

    // `captures`: the legal moves from your captures-only generator, en passant included.
    static List<String> stateCaptures() throws Exception {
        // For example: return board.captures();
        throw new UnsupportedOperationException("captures is not filled in");
    }

    // `accepts`: whether your test of a single move calls this one legal.
    static boolean stateAccepts(String move) throws Exception {
        // For example: return board.accepts(move);
        throw new UnsupportedOperationException("accepts is not filled in");
    }

    // `check`, `mate`, `stalemate`, `repetition`, `fifty`, `insufficient`: those that hold.
    static List<String> stateStatus() throws Exception {
        // For example: return board.status();
        throw new UnsupportedOperationException("status is not filled in");
    }

    // ---- OPTIONAL: more of a rules library. The stand-in has none of these ----

    // `null`: passes the turn. If `undo` follows, it takes this back.
    static void stateNull() throws Exception {
        throw new UnsupportedOperationException("null is not filled in");
    }

    // `pseudo`: the pseudo-legal moves, which may leave the king attacked.
    static List<String> statePseudo() throws Exception {
        throw new UnsupportedOperationException("pseudo is not filled in");
    }

    // `checks`: the legal moves that give check, by your gives-check test.
    static List<String> stateChecks() throws Exception {
        throw new UnsupportedOperationException("checks is not filled in");
    }

    // `san`: a legal move in SAN, such as Nbd2, exd8=Q+ or O-O.
    static String stateSan(String move) throws Exception {
        throw new UnsupportedOperationException("san is not filled in");
    }

    // `parse`: the move that a text in SAN names, written like e2e4, or "-" if it is refused.
    static String stateParse(String text) throws Exception {
        throw new UnsupportedOperationException("parse is not filled in");
    }

    // `loads`: whether you accept this text as a FEN. Catch the exception that refuses one.
    // If you accept it, list its moves too before you return: that must not crash either.
    static boolean stateLoads(String text, boolean chess960) throws Exception {
        throw new UnsupportedOperationException("loads is not filled in");
    }

    // ---- THE PROTOCOL: a question a line, an answer a line. Nothing below needs to change ----

    // Reads the six fields of a FEN, which `moves` and some moves, `undo` or 0000 may follow.
    static void position(List<String> words, boolean chess960) throws Exception {
        loadFen(String.join(" ", words.subList(0, 6)), chess960);
        for (int i = 7; i < words.size(); i++) {
            if (words.get(i).equals("undo")) stateUndo();
            else if (words.get(i).equals("0000")) stateNull();
            else playMove(words.get(i));
        }
    }

    // Those of some moves, joined by commas, that are accepted.
    static String accepted(String asked) throws Exception {
        List<String> moves = new ArrayList<>();
        for (String move : asked.split(",")) {
            if (stateAccepts(move)) moves.add(move);
        }
        return String.join(" ", moves);
    }

    // The stand-in adds a word to the greeting, for as long as it is in use.
    static String standInWord() {
        try {
            Class<?> boardClass = RaydiffAdapter.class.getDeclaredField("board").getType();
            return (String) boardClass.getField("RAYDIFF_STAND_IN").get(null);
        } catch (ReflectiveOperationException notTheStandIn) {
            return "";
        }
    }

    static String answer(String question, List<String> words, boolean chess960) throws Exception {
        if (question.equals("raydiff")) return "ready " + OFFERS + standInWord();
        if (question.equals("chess960")) return "ok";
        if (question.equals("legal")) {
            position(words, chess960);
            return String.join(" ", legalMoves());
        }
        if (question.equals("attacks")) {
            int square = (words.get(1).charAt(0) - 'a') + 8 * (words.get(1).charAt(1) - '1');
            long occupied = Long.parseUnsignedLong(words.get(2).replace("0x", ""), 16);
            return Long.toHexString(attacks(words.get(0).charAt(0), square, occupied));
        }
        if (question.equals("slides")) return String.join(" ", slides(words.get(0), words.get(1)));
        if (question.equals("fen")) {
            position(words, chess960);
            return stateFen();
        }
        if (question.equals("key")) {
            position(words, chess960);
            return Long.toHexString(stateKey());
        }
        if (question.equals("captures")) {
            position(words, chess960);
            return String.join(" ", stateCaptures());
        }
        if (question.equals("accepts")) {
            position(words.subList(1, words.size()), chess960);
            return accepted(words.get(0));
        }
        if (question.equals("status")) {
            position(words, chess960);
            return String.join(" ", stateStatus());
        }
        if (question.equals("pseudo") || question.equals("checks")) {
            position(words, chess960);
            return String.join(" ", question.equals("pseudo") ? statePseudo() : stateChecks());
        }
        if (question.equals("san") || question.equals("parse")) {
            position(words.subList(1, words.size()), chess960);
            List<String> converted = new ArrayList<>();
            for (String item : words.get(0).split(",")) {
                converted.add(question.equals("san") ? stateSan(item) : stateParse(item));
            }
            return String.join(" ", converted);
        }
        if (question.equals("loads")) {
            return stateLoads(String.join(" ", words), chess960) ? "yes" : "no";
        }
        return "error unknown question " + question;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        boolean chess960 = false;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            List<String> words = List.of(line.trim().split(" "));
            if (words.get(0).equals("chess960")) chess960 = true;
            String reply;
            try {
                reply = answer(words.get(0), words.subList(1, words.size()), chess960);
            } catch (Throwable error) {
                reply = "error " + error;
            }
            System.out.println(reply.replace('\r', ' ').replace('\n', ' '));
            System.out.flush();
        }
    }
}
