"""Othello: a model solution."""

DIRECTIONS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def legalpos(position):
    x, y = position
    return 1 <= x <= 8 and 1 <= y <= 8


def color(position, state):
    for at, side in state[1]:
        if at == position:
            return side
    return 0


def emptysquare(position, state):
    return legalpos(position) and color(position, state) == 0


def step(position, direction, count):
    return (position[0] + count * direction[0], position[1] + count * direction[1])


def flanks(position, state, direction):
    run = 0
    while color(step(position, direction, run + 1), state) == -state[0]:
        run += 1
    return run if color(step(position, direction, run + 1), state) == state[0] else run


def move(position, state):
    player, pieces = state
    flipped = []
    for direction in DIRECTIONS:
        flipped += [step(position, direction, n + 1) for n in range(flanks(position, state, direction))]
    return (-player, [(position, player)] + [(at, player if at in flipped else side) for at, side in pieces])


def show(state):
    marks = {-1: "*", 0: ".", 1: "O"}
    rows = [" ".join(marks[color((x, y), state)] for x in range(1, 9)) for y in range(8, 0, -1)]
    return marks[state[0]] + " to move; board:\n" + "\n".join(rows) + "\n"


init = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
next1 = move((3, 5), init)
print(show(next1))


def size():
    from board.size import SIZE
    return SIZE
