# Homework 1

BLACK = -1
WHITE = 1
EMPTY = 0

DIRECTIONS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def legalpos(position):
    """Return True if position is on the board."""
    x, y = position
    return 1 <= x <= 8 and 1 <= y <= 8


def color(position, state):
    """Return the color at position, or 0 if there is no piece."""
    player, pieces = state
    for pos, col in pieces:
        if pos == position:
            return col
    return EMPTY


def emptysquare(position, state):
    """Return True if there is no piece at position."""
    return color(position, state) == EMPTY


def flanks(position, state, direction):
    """Return how many pieces are outflanked in the given direction."""
    player = state[0]
    dx, dy = direction
    x, y = position[0] + dx, position[1] + dy
    count = 0
    while color((x, y), state) == -player:
        count += 1
        x += dx
        y += dy
    if color((x, y), state) == player:
        return count
    return 0


def move(position, state):
    """Return the state after playing at position."""
    player, pieces = state
    x, y = position
    to_flip = []
    for dx, dy in DIRECTIONS:
        for i in range(1, flanks(position, state, (dx, dy)) + 1):
            to_flip.append((x + i * dx, y + i * dy))

    new_pieces = [(position, player)]
    for pos, col in pieces:
        if pos in to_flip:
            new_pieces.append((pos, player))
        else:
            new_pieces.append((pos, col))
    return (-player, new_pieces)


def show(state):
    """Print the board."""
    symbols = {BLACK: "*", WHITE: "O", EMPTY: "."}
    print(symbols[state[0]] + " to move; board:")
    for y in range(8, 0, -1):
        for x in range(1, 9):
            print(symbols[color((x, y), state)], end=" ")
        print()


if __name__ == "__main__":
    init = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
    next1 = move((3, 5), init)
    show(next1)
    next2 = move((3, 6), next1)
    show(next2)
    next3 = move((5, 3), next2)
    show(next3)
