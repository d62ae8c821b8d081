"""Random games from Python, beside OpenSpiel's Othello. It needs `pip install open_spiel`."""

import random
import statistics
import time
from collections.abc import Callable

import outflank
import pyspiel

OTHELLO = pyspiel.load_game("othello")
GAMES = 1000


def on_openspiel(dice: random.Random) -> int:
    state = OTHELLO.new_initial_state()
    while not state.is_terminal():
        state.apply_action(dice.choice(state.legal_actions()))
    return -int(state.returns()[0])


def on_game(dice: random.Random) -> int | None:
    game = outflank.Game()
    while not game.is_over:
        game = game.play(dice.choice(game.legal_turns))
    return game.winner


def on_states(dice: random.Random) -> int | None:
    state = outflank.init
    while (moves := outflank.legal_moves(state)) or outflank.winner(state) is None:
        turn = dice.choice(moves or [None])
        state = outflank.move(turn, state) if turn else outflank.pass_turn(state)
    return outflank.winner(state)


def timed(play: Callable[[random.Random], int | None]) -> tuple[float, list[int | None]]:
    dice, start = random.Random(1), time.perf_counter()
    winners = [play(dice) for _ in range(GAMES)]
    return time.perf_counter() - start, winners


for name, play in [("Game", on_game), ("legal_moves and move", on_states)]:
    runs = [(timed(play), timed(on_openspiel)) for _ in range(7)]
    assert all(ours[1] == theirs[1] for ours, theirs in runs), "both play the very same games"
    ours, theirs = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
    print(f"{name}: {GAMES / ours:.0f} a second, {theirs / ours:.2f} times OpenSpiel's {GAMES / theirs:.0f}")
