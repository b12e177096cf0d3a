// A UCI loop with no perft, on the stand-in generator of `raydiff init c`.
#include "raydiff_stand_in.h"

static MoveList legal_moves(const Board *board) {
    return stand_in_legal_moves(board);
}

static void make_move(Board *board, const char *move) {
    stand_in_play(board, move);
}

static void unmake_move(Board *board, const char *move) {
    (void)move;
    stand_in_undo(board);
}

static const char *to_uci(const char *move) {
    return move;
}

// PASTE THE PERFT HERE

int main(void) {
    char line[4096];
    static Board board;
    stand_in_load(&board, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n") != 0) {
        if (strcmp(line, "uci\n") == 0) puts("uciok");
        if (strcmp(line, "isready\n") == 0) puts("readyok");
        fflush(stdout);
        if (strncmp(line, "position fen ", 13) == 0) {
            stand_in_load(&board, line + 13);
            char *word = strtok(line, " \n");
            for (int i = 0; word; i++) {
                if (i >= 9) stand_in_play(&board, word);
                word = strtok(NULL, " \n");
            }
        }
        if (strncmp(line, "go perft ", 9) == 0) perft(&board, atoi(line + 9), 1);
    }
    return 0;
}
