"""Homework 1"""

from typing import List, Tuple

Color = int
Position = Tuple[int, int]
Piece = Tuple[Position, Color]
State = Tuple[Color, List[Piece]]
Direction = Tuple[int, int]

BOARD_SIZE = 8


def legalpos(position: Position) -> bool:
    col, row = position
    return 0 < col <= BOARD_SIZE and 0 < row <= BOARD_SIZE


def color(position: Position, state: State) -> Color:
    _, pieces = state
    return next((owner for square, owner in pieces if square == position), 0)


def emptysquare(position: Position, state: State) -> bool:
    return color(position, state) == 0


def neighbor(position: Position, direction: Direction) -> Position:
    return position[0] + direction[0], position[1] + direction[1]


def captured_squares(position: Position, state: State, direction: Direction) -> List[Position]:
    """The opposing pieces that playing at position would enclose."""
    mover, _ = state
    run = []
    square = neighbor(position, direction)
    while not emptysquare(square, state):
        if color(square, state) == mover:
            return run
        run.append(square)
        square = neighbor(square, direction)
    return []


def flanks(position: Position, state: State, direction: Direction) -> int:
    return len(captured_squares(position, state, direction))


def move(position: Position, state: State) -> State:
    if not legalpos(position) or not emptysquare(position, state):
        raise ValueError(f"cannot play at {position}")

    mover, pieces = state
    directions = [(h, v) for h in (-1, 0, 1) for v in (-1, 0, 1) if (h, v) != (0, 0)]
    gained = {position}
    for direction in directions:
        gained.update(captured_squares(position, state, direction))

    untouched = [piece for piece in pieces if piece[0] not in gained]
    return -mover, untouched + [(square, mover) for square in sorted(gained)]


def show(state: State) -> None:
    marks = {-1: "*", 0: ".", 1: "O"}
    lines = [f"{marks[state[0]]} to move; board:"]
    for row in range(BOARD_SIZE, 0, -1):
        cells = [marks[color((col, row), state)] for col in range(1, BOARD_SIZE + 1)]
        lines.append(" ".join(cells))
    print("\n".join(lines))


def main() -> None:
    init = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
    next1 = move((3, 5), init)
    show(next1)
    next2 = move((3, 6), next1)
    show(next2)
    next3 = move((5, 3), next2)
    show(next3)

    # my own checks
    assert not legalpos((9, 1))
    assert flanks((3, 5), init, (1, 0)) == 1


if __name__ == "__main__":
    main()
