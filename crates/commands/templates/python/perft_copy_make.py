# Paste this above your UCI loop, and put your own names in place of Board, legal_moves,
# copy_board, make_move and to_uci. If your make_move returns a new board, use that board as
# `after`. If your list is pseudo-legal, skip the moves that leave the king in check. In the loop,
# test for this before any other `go`:
#     if line.startswith("go perft "):
#         perft(board, int(line.split()[2]), True)
# Then run: raydiff fuzz -t 'uci:python3 my_engine.py'
def perft(board: Board, depth: int, is_root: bool) -> int:
    if depth <= 0:
        return 1
    total = 0
    for move in legal_moves(board):
        after = copy_board(board)  # It must copy the lists too.
        make_move(after, move)
        nodes = perft(after, depth - 1, False)
        if is_root:
            print(f"{to_uci(move)}: {nodes}")
        total += nodes
    if is_root:
        print(f"\nNodes searched: {total}", flush=True)
    return total
