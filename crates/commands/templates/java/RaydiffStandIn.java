// A small generator for standard chess, so that the adapter runs. Delete it once yours is in.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

// A game: the current position, and those before it.
final class RaydiffStandIn {
    // Tells raydiff that a pass is the stand-in's. The adapter adds it to its greeting.
    public static final String RAYDIFF_STAND_IN = " stand-in";

    StandInPosition now;
    final Deque<StandInPosition> history = new ArrayDeque<>();

    RaydiffStandIn(String fen) {
        now = new StandInPosition(fen);
    }

    void play(String move) {
        history.push(now);
        now = new StandInPosition(now);
        now.play(move);
    }

    void undo() {
        now = history.pop();
    }

    List<String> legalMoves() {
        return now.legalMoves();
    }

    String fen() {
        return now.identity() + " " + now.halfmoveClock + " " + now.moveNumber;
    }

    // The FNV-1a hash of the position's text.
    long key() {
        long key = 0xcbf29ce484222325L;
        for (char letter : now.identity().toCharArray()) key = (key ^ letter) * 0x100000001b3L;
        return key;
    }

    List<String> captures() {
        List<String> moves = legalMoves();
        moves.removeIf(move -> !now.isCapture(move));
        return moves;
    }

    boolean accepts(String move) {
        return legalMoves().contains(move);
    }

    List<String> status() {
        List<String> words = new ArrayList<>();
        boolean inCheck = now.isInCheck(now.white);
        if (inCheck) words.add("check");
        if (legalMoves().isEmpty()) words.add(inCheck ? "mate" : "stalemate");
        String identity = now.identity();
        int repeats = 0;
        for (StandInPosition earlier : history) {
            if (earlier.identity().equals(identity)) repeats++;
        }
        if (repeats >= 2) words.add("repetition");
        if (now.halfmoveClock >= 100) words.add("fifty");
        return words;
    }
}

final class StandInPosition {
    // The board is 10 squares wide and 12 high, so that a step off the edge lands on OFF_BOARD.
    static final int NORTH = 10;
    static final int A1 = 21;
    static final int A8 = 91;
    static final char EMPTY = '.';
    static final char OFF_BOARD = ' ';

    char[] squares;
    boolean white;
    boolean[] castlingRooks;
    int enPassant;
    int halfmoveClock;
    int moveNumber;

    static int squareNamed(String name) {
        return A1 + (name.charAt(0) - 'a') + NORTH * (name.charAt(1) - '1');
    }

    static String nameOf(int square) {
        return "" + (char) ('a' + (square - A1) % NORTH) + (char) ('1' + (square - A1) / NORTH);
    }

    static char kindOf(char piece) {
        return Character.toLowerCase(piece);
    }

    static char coloured(char kind, boolean white) {
        return white ? Character.toUpperCase(kind) : kind;
    }

    static int[] stepsOf(char piece) {
        if (piece == 'P') return new int[] {9, 11};
        if (piece == 'p') return new int[] {-9, -11};
        if (kindOf(piece) == 'n') return new int[] {8, -8, 12, -12, 19, -19, 21, -21};
        if (kindOf(piece) == 'b') return new int[] {9, -9, 11, -11};
        if (kindOf(piece) == 'r') return new int[] {1, -1, 10, -10};
        return new int[] {1, -1, 10, -10, 9, -9, 11, -11};
    }

    StandInPosition(String fen) {
        String[] fields = fen.split(" ");
        squares = String.valueOf(OFF_BOARD).repeat(120).toCharArray();
        int square = A8;
        for (char letter : fields[0].toCharArray()) {
            if (letter == '/') square -= NORTH + 8;
            else if (Character.isLetter(letter)) squares[square++] = letter;
            else for (int gap = letter - '0'; gap > 0; gap--) squares[square++] = EMPTY;
        }
        if (!fields[0].contains("K") || !fields[0].contains("k")) {
            throw new IllegalArgumentException("a king is missing");
        }
        white = fields[1].equals("w");
        castlingRooks = new boolean[120];
        castlingRooks[A1 + 7] = fields[2].contains("K");
        castlingRooks[A1] = fields[2].contains("Q");
        castlingRooks[A8 + 7] = fields[2].contains("k");
        castlingRooks[A8] = fields[2].contains("q");
        enPassant = fields[3].equals("-") ? 0 : squareNamed(fields[3]);
        halfmoveClock = Integer.parseInt(fields[4]);
        moveNumber = Integer.parseInt(fields[5]);
    }

    StandInPosition(StandInPosition other) {
        squares = other.squares.clone();
        white = other.white;
        castlingRooks = other.castlingRooks.clone();
        enPassant = other.enPassant;
        halfmoveClock = other.halfmoveClock;
        moveNumber = other.moveNumber;
    }

    void play(String move) {
        int start = squareNamed(move.substring(0, 2));
        int end = squareNamed(move.substring(2, 4));
        char piece = squares[start];
        char kind = kindOf(piece);
        int forward = white ? NORTH : -NORTH;
        int home = white ? A1 : A8;
        boolean resetsClock = kind == 'p' || squares[end] != EMPTY;
        halfmoveClock = resetsClock ? 0 : halfmoveClock + 1;
        if (!white) moveNumber++;
        squares[start] = EMPTY;
        squares[end] = move.length() == 5 ? coloured(move.charAt(4), white) : piece;
        if (kind == 'p' && end == enPassant) squares[end - forward] = EMPTY;
        if (kind == 'k' && Math.abs(end - start) == 2) {
            squares[end > start ? home + 7 : home] = EMPTY;
            squares[(start + end) / 2] = coloured('r', white);
        }
        if (kind == 'k') {
            castlingRooks[home] = false;
            castlingRooks[home + 7] = false;
        }
        castlingRooks[start] = false;
        castlingRooks[end] = false;
        enPassant = kind == 'p' && end == start + 2 * forward ? start + forward : 0;
        white = !white;
    }

    List<String> legalMoves() {
        List<String> moves = new ArrayList<>();
        for (int start = A1; start <= A8 + 7; start++) {
            if (!holds(start, white)) continue;
            for (int end : targets(start)) {
                String move = nameOf(start) + nameOf(end);
                if (exposesKing(move)) continue;
                if (kindOf(squares[start]) == 'p' && (move.endsWith("1") || move.endsWith("8"))) {
                    for (char promotion : "qrbn".toCharArray()) moves.add(move + promotion);
                } else {
                    moves.add(move);
                }
            }
        }
        return moves;
    }

    boolean holds(int square, boolean ofWhite) {
        return (ofWhite ? "PNBRQK" : "pnbrqk").indexOf(squares[square]) >= 0;
    }

    List<Integer> attacks(char piece, int start) {
        List<Integer> attacked = new ArrayList<>();
        boolean isSlider = "BRQbrq".indexOf(piece) >= 0;
        for (int step : stepsOf(piece)) {
            for (int square = start + step; squares[square] != OFF_BOARD; square += step) {
                attacked.add(square);
                if (squares[square] != EMPTY || !isSlider) break;
            }
        }
        return attacked;
    }

    // An enemy attacks a square if our own piece of its kind, put there, would attack it.
    boolean isUnsafe(int square, boolean forWhite) {
        for (char kind : "pnbrqk".toCharArray()) {
            char enemy = coloured(kind, !forWhite);
            for (int seen : attacks(coloured(kind, forWhite), square)) {
                if (squares[seen] == enemy) return true;
            }
        }
        return false;
    }

    boolean exposesKing(String move) {
        StandInPosition after = new StandInPosition(this);
        after.play(move);
        return after.isInCheck(white);
    }

    boolean isInCheck(boolean forWhite) {
        return isUnsafe(new String(squares).indexOf(coloured('k', forWhite)), forWhite);
    }

    // Where a piece may go, whether or not that exposes its king.
    List<Integer> targets(int start) {
        char kind = kindOf(squares[start]);
        if (kind == 'p') return pawnTargets(start);
        List<Integer> ends = attacks(squares[start], start);
        ends.removeIf(end -> holds(end, white));
        if (kind == 'k' && mayCastle(start, start + 3)) ends.add(start + 2);
        if (kind == 'k' && mayCastle(start, start - 4)) ends.add(start - 2);
        return ends;
    }

    List<Integer> pawnTargets(int start) {
        List<Integer> ends = new ArrayList<>();
        for (int end : attacks(squares[start], start)) {
            if (holds(end, !white) || end == enPassant) ends.add(end);
        }
        int forward = white ? NORTH : -NORTH;
        boolean isUnmoved = nameOf(start).endsWith(white ? "2" : "7");
        if (squares[start + forward] != EMPTY) return ends;
        ends.add(start + forward);
        if (isUnmoved && squares[start + 2 * forward] == EMPTY) ends.add(start + 2 * forward);
        return ends;
    }

    boolean mayCastle(int king, int rook) {
        if (!castlingRooks[rook] || !holds(rook, white)) return false;
        int step = rook > king ? 1 : -1;
        for (int square = king + step; square != rook; square += step) {
            if (squares[square] != EMPTY) return false;
        }
        return !isUnsafe(king, white) && !isUnsafe(king + step, white);
    }

    boolean isEnPassant(String move) {
        boolean isPawn = kindOf(squares[squareNamed(move.substring(0, 2))]) == 'p';
        return isPawn && squareNamed(move.substring(2, 4)) == enPassant;
    }

    boolean isCapture(String move) {
        return squares[squareNamed(move.substring(2, 4))] != EMPTY || isEnPassant(move);
    }

    String placement() {
        List<String> ranks = new ArrayList<>();
        for (int left = A8; left >= A1; left -= NORTH) ranks.add(new String(squares, left, 8));
        String text = String.join("/", ranks);
        for (int gap = 8; gap > 0; gap--) {
            text = text.replace(String.valueOf(EMPTY).repeat(gap), String.valueOf(gap));
        }
        return text;
    }

    // The FEN without its clocks. It has an en passant square only if a pawn may take.
    String identity() {
        String rights = "";
        if (castlingRooks[A1 + 7]) rights += "K";
        if (castlingRooks[A1]) rights += "Q";
        if (castlingRooks[A8 + 7]) rights += "k";
        if (castlingRooks[A8]) rights += "q";
        if (rights.isEmpty()) rights = "-";
        boolean mayTake = enPassant != 0 && legalMoves().stream().anyMatch(this::isEnPassant);
        String passed = mayTake ? nameOf(enPassant) : "-";
        return String.join(" ", placement(), white ? "w" : "b", rights, passed);
    }
}
