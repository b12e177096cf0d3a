# Paste this above your UCI loop, and put your own names in place of Board, legal_moves,
# make_move, unmake_move and to_uci. If your list is pseudo-legal, skip the moves that leave the
# king in check. In the loop, test for this before any other `go`:
#     if line.startswith("go perft "):
#         perft(board, int(line.split()[2]), True)
# Then run: raydiff fuzz -t 'uci:python3 my_engine.py'
# If your engine copies its board and has no unmake: raydiff init perft python --copy-make
def perft(board: Board, depth: int, is_root: bool) -> int:
    if depth <= 0:
        return 1
    total = 0
    for move in legal_moves(board):
        make_move(board, move)
        nodes = perft(board, depth - 1, False)
        unmake_move(board, move)
        if is_root:
            print(f"{to_uci(move)}: {nodes}")
        total += nodes
    if is_root:
        print(f"\nNodes searched: {total}", flush=True)
    return total
