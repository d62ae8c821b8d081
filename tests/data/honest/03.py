"""Homework 1"""
from itertools import product, takewhile


def legalpos(position):
    return all(1 <= v <= 8 for v in position)


def color(position, state):
    return dict(state[1]).get(position, 0)


def emptysquare(position, state):
    return legalpos(position) and not color(position, state)


def _ray(origin, direction):
    """Squares from origin (exclusive) to the edge."""
    sq = origin
    while legalpos(sq := (sq[0] + direction[0], sq[1] + direction[1])):
        yield sq


def flanks(position, state, direction):
    me, _ = state
    line = [color(sq, state) for sq in _ray(position, direction)]
    n = len(list(takewhile(lambda c: c == -me, line)))
    return n if line[n:n + 1] == [me] else 0


def move(position, state):
    me, pieces = state
    board = dict(pieces)
    for d in product((-1, 0, 1), repeat=2):
        if any(d):
            run = list(_ray(position, d))[:flanks(position, state, d)]
            board.update((sq, me) for sq in run)
    board[position] = me
    return -me, list(board.items())


def show(state):
    glyphs = ".O*"  # index -1 wraps round to black
    print(f"{glyphs[state[0]]} to move; board:")
    for y in reversed(range(1, 9)):
        print(" ".join(glyphs[color((x, y), state)] for x in range(1, 9)))


init = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
next1 = move((3, 5), init); show(next1)
next2 = move((3, 6), next1); show(next2)
next3 = move((5, 3), next2); show(next3)
