"""Othello, by YOUR NAME."""

Position = tuple[int, int]  # x and y, from (1, 1) at the lower left
Direction = tuple[int, int]  # one step to a neighbouring square
Piece = tuple[Position, int]  # -1 is black, 1 is white, 0 is neither
State = tuple[int, list[Piece]]  # who moves next, and what is on the board


def legalpos(position: Position) -> bool:
    """Is the position on the board?"""
    raise NotImplementedError("legalpos")


def color(position: Position, state: State) -> int:
    """The colour at a position: 0 if it is empty or off the board."""
    raise NotImplementedError("color")


def emptysquare(position: Position, state: State) -> bool:
    """Is this square of the board empty?"""
    raise NotImplementedError("emptysquare")


def flanks(position: Position, state: State, direction: Direction) -> int:
    """How many opposing pieces a move to this empty square would outflank in one direction."""
    raise NotImplementedError("flanks")


def move(position: Position, state: State) -> State:
    """The state after a move to this empty square, even one that flips nothing."""
    raise NotImplementedError("move")


def show(state: State) -> str:
    """Who is to move, then the rows from the top down."""
    raise NotImplementedError("show")


# Extra credit, if you like: a player. PLAYER.md shows how to start.
# def choose(state: State) -> Position:


if __name__ == "__main__":
    # The required test cases.
    init = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
    next1 = move((3, 5), init)
    next2 = move((3, 6), next1)
    next3 = move((5, 3), next2)
    for state in [next1, next2, next3]:
        print(show(state))
