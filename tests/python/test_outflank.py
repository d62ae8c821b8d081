"""The installed wheel, as a Python user meets it."""

import doctest
import itertools
import pickle
from pathlib import Path
from xml.etree import ElementTree

import outflank
import pytest
from outflank import Game, State, color, emptysquare, flanks, init, legal_moves, legalpos, move, show

PLAIN = (-1, [((5, 5), -1), ((4, 4), -1), ((4, 5), 1), ((5, 4), 1)])


def test_the_six_functions_take_and_give_plain_values():
    assert legalpos((8, 1)) and not legalpos((10**30, 1))
    assert [color(at, PLAIN) for at in [(4, 4), (4, 5), (0, 0)]] == [-1, 1, 0]
    assert emptysquare((3, 5), PLAIN) and flanks((3, 5), PLAIN, (1, 0)) == 1
    after = (1, (((3, 5), -1), ((4, 4), -1), ((4, 5), -1), ((5, 4), 1), ((5, 5), -1)))
    assert move((3, 5), PLAIN) == after
    assert show(after).splitlines()[::4] == ["O to move; board:", ". . * * * . . .", ". " * 7 + "."]


def test_the_same_pieces_may_come_back_with_either_player():
    player, pieces = move((3, 5), PLAIN)
    for side in [player, -player]:
        assert legal_moves((side, pieces)) == legal_moves((side, list(pieces)))
    assert legal_moves((player, pieces)) != legal_moves((-player, pieces))


def test_states_and_games_are_values():
    game = Game(["f5", None], at_will=True)
    assert {State(*PLAIN): 1}[init] == 1
    assert {game: 1}[Game([(6, 4), "pass"], start=PLAIN, at_will=True)] == 1
    for value in [init, game]:
        copy = pickle.loads(pickle.dumps(value))
        assert copy == value and type(copy) is type(value)
    with pytest.raises(AttributeError):
        init.player = 1


def test_a_game_ends_and_keeps_its_history():
    game = Game(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
    assert (game.is_over, game.score, game.official_score) == (True, (13, 0), (64, 0))
    assert game.history[1].play("f6") == Game(["e6", "f6"])


def test_move_counts_are_the_published_ones():
    states = [init]
    for count in [4, 12, 56, 244, 1396]:
        states = [move(at, state) for state in states for at in legal_moves(state)]
        assert len(states) == count


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: move((4, 4), init), "occupied"),
        (lambda: legalpos("c4"), "expected a position"),
        (lambda: legalpos((1.0, 2)), "expected a position"),
        (lambda: flanks((3, 5), init, None), "expected a direction"),
        (lambda: show((0, [])), "expected a colour"),
        (lambda: show(7), "expected a state"),
        (lambda: State(1, itertools.repeat(((1, 1), 1))), "two pieces"),
        (lambda: Game().play(None), "may not pass"),
        (lambda: legalpos({3, 5}), "expected a position"),
        (lambda: State.from_bits(1, 3, 2), "two pieces"),
        (lambda: State.from_bits(1, -1, 2), "expected a number"),
        (lambda: Game.parse("f5a1"), "a1 is illegal"),
        (lambda: Game(5), "expected turns"),
        (lambda: Game(["z9"]), "expected a square"),
    ],
)
def test_a_bad_argument_says_what_is_wrong(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_board_draws_itself():
    assert len(ElementTree.fromstring(Game(["f5"])._repr_svg_()).findall("{*}circle")) == 5


def test_the_examples_in_the_docs_run():
    page = Path(__file__).parents[2] / "docs" / "programmer" / "python.md"
    modules = ["arrays", "players", "records", "search", "testing", "_state", "_symmetry"]
    runs = [doctest.testmod(module) for module in [outflank, *(getattr(outflank, name) for name in modules)]]
    for failed, tried in [*runs, doctest.testfile(str(page), False)]:
        assert tried and not failed
    assert (Path(outflank.__file__).parent / "py.typed").exists()
