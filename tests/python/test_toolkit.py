"""All that is built on the six functions."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import numpy
import outflank
import pytest
from outflank import BLACK, WHITE, Game, arrays, init, players, records, search, testing

SHORTEST = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
SOLUTION = Path(__file__).parents[2] / "docs" / "solutions" / "hw1.sml"


def test_our_own_functions_conform_and_nothing_does_not():
    testing.assert_conforms(outflank)
    assert len(testing.check(outflank).functions) == 6 and not testing.check(object())
    checked = {"play": lambda at, s: outflank.move(at, s) if outflank.flips(at, s) else None}
    testing.assert_conforms(checked | {"show": lambda state: print(outflank.show(state))})


def test_a_fault_comes_with_its_name_and_a_call_that_shows_it():
    class Mine:
        def color(self, at, state):
            return dict(state[1])[at]

        def flanks(self, at, state, direction):
            return None

        def move(self, at, state):
            return state[0], outflank.move(at, state).pieces

    report = testing.check(Mine())
    assert "raises `KeyError" in str(report) and "answers `None`" in str(report)
    move = report.functions["move"]
    assert move.mistake and Mine().move(*move.smallest_failure) != outflank.move(*move.smallest_failure)
    with pytest.raises(AssertionError, match="0 passed, 3 failed"):
        testing.assert_conforms(Mine())


def test_a_dictionary_hands_in_the_rules_of_a_whole_game():
    def replay(moves, passes=True):
        state = init
        for at in moves:
            if passes and not outflank.legal_moves(state):
                state = outflank.pass_turn(state)
            state = outflank.move(at, state)
        return state.player if outflank.winner(state) is None else None, state.pieces

    right = {
        "legal_moves": lambda state: set(outflank.legal_moves(state)),
        "must_pass": lambda state: not outflank.legal_moves(state),
        "is_over": lambda state: outflank.winner(state) is not None,
        "winner": outflank.winner,
        "game": replay,
    }
    assert list(testing.check(right).functions) == list(right) and testing.check(right)
    wrong = testing.check({"is_over": right["must_pass"], "game": lambda moves: replay(moves, False)})
    assert wrong.functions["is_over"].broken == ["ends the game although the other player can still move"]
    [moves] = wrong.functions["game"].smallest_failure
    assert f"goes wrong at turn {len(moves) + 1}" in str(wrong)
    assert str(testing.check(outflank)).endswith("can give them: legal_moves, winner\n")
    assert "wrong type" in str(testing.check({"legal_moves": lambda state: ["f5"]}))


def test_symmetries_bits_and_text_lead_back_to_the_state():
    state = Game.parse("f5d6c3").state
    key, symmetry = outflank.canonical(state)
    assert outflank.transformed(key, symmetry.inverse()) == state
    for one in outflank.Symmetry:
        image = outflank.transformed(state, one)
        assert image == outflank.State(WHITE, [(one.apply(at), color) for at, color in state.pieces])
        assert outflank.canonical(image)[0] == key
    assert outflank.Symmetry.MIRROR_RISING_DIAGONAL.apply((1, 2)) == (2, 1)
    assert outflank.State.from_bits(WHITE, *state.to_bits()) == state
    assert outflank.State.parse(str(state)) == outflank.State.parse(records.to_line(state)) == state


def test_a_key_adds_cases_and_an_interrupt_is_no_verdict():
    odd = {"legalpos": lambda at: at == (341, 1) or outflank.legalpos(at)}
    assert testing.check(odd) and not testing.check(odd, keys=[testing.key_from_script("legalpos(341,1)")])

    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        testing.check({"legalpos": interrupted})


def test_numpy_takes_the_arrays_as_they_are():
    game = Game().play_action(numpy.int64(26))
    board, planes, mask = (numpy.asarray(f(game)) for f in [arrays.board, arrays.planes, arrays.legal_mask])
    assert (board.dtype, planes.shape, mask.dtype) == (numpy.int8, (3, 8, 8), numpy.bool_)
    assert board.ravel().tolist() == [outflank.color(at, game.state) for at in outflank.SQUARES]
    assert all((planes[n] == (board == color)).all() for n, color in enumerate([0, WHITE, BLACK]))
    assert [arrays.turn(number) for number in numpy.flatnonzero(mask)] == game.legal_turns
    assert [arrays.action(arrays.turn(number)) for number in range(65)] == list(range(65))
    assert arrays.legal_mask(Game(at_will=True))[64] and not any(arrays.legal_mask(Game(SHORTEST).state))


def test_searches_and_players_finish_a_game():
    game = Game().play_out(players.mobility(1), players.search(3))
    assert (game.winner, outflank.winner(game.state), Game().winner) == (WHITE, WHITE, None)
    late = game.history[-9].state
    assert search.solve(late).value == search.best(late, 20).value == search.best_within(late, 5).value
    assert search.solve(init, seconds=0.01) is None
    assert len({search.evaluate(outflank.move(at, init)) for at in outflank.legal_moves(init)}) == 1


def test_ctrl_c_stops_a_search():
    # A job in the background starts with Ctrl-C ignored, so the script asks for it.
    script = """
import signal, threading, outflank, outflank.search
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    outflank.search.best(outflank.init, 60)
except KeyboardInterrupt:
    print("stopped")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60) == "stopped\n"


def test_records_read_back(tmp_path):
    game = Game(["f5", None, "d3"], start=init, at_will=True)
    (tmp_path / "game.pgn").write_text(records.to_pgn(game, {"Black": "Zoë", "Round": 2}), "utf-8")
    [record] = records.read(tmp_path / "game.pgn")
    assert (record.game, record.tags["Black"], record.fault) == (game, "Zoë", None)
    assert records.from_line(records.to_line(game.state)) == game.state
    assert next(records.parse(records.to_moves(Game(SHORTEST)), "moves")).game.winner == BLACK


def test_a_picture_has_marks_and_a_choice_of_axes():
    picture = outflank.svg(init, marked=["f5"], dotted=outflank.legal_moves(init), axes="tournament")
    root = ElementTree.fromstring(picture)
    assert len(root.findall("{*}circle")) == 8 and ">h<" in picture and picture.count('fill="none"') == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game().play((1, 1)), r"^\(1, 1\) is illegal"),
        (lambda: Game().play("a8"), "^'a8' is illegal"),
        (lambda: Game().play_action(56), "^action 56 is illegal"),
        (lambda: outflank.move((10**12, 1), init), r"^\(1000000000000, 1\) is off"),
        (lambda: outflank.svg(init, marked=(3, 5)), "expected squares"),
        (lambda: outflank.svg(init, axes="chess"), "expected the axes"),
        (lambda: search.best(init, -1), "expected a depth"),
        (lambda: search.solve(init, float("nan")), "expected a number of seconds"),
        (lambda: records.parse("f5", "fen"), "one of the formats"),
        (lambda: arrays.turn(65), "expected an action"),
    ],
)
def test_an_error_speaks_as_the_caller_did(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_wheel_has_the_command():
    def run(*words):
        return subprocess.run(words, capture_output=True, text=True, check=False)

    assert outflank.__version__ == version("outflank")
    assert run(sys.executable, "-m", "outflank", "perft", "4").stdout == "244\n"
    command = Path(sys.executable).with_name("outflank")
    assert run(command, "--version").stdout == f"outflank {outflank.__version__}\n"
    assert json.loads(run(command, "grade", SOLUTION, "--format", "json").stdout)["score"] == 100
    assert run(command, "grade", "absent.sml").returncode == 2


def test_the_wheel_makes_an_autograder_that_runs(tmp_path):
    bundle = tmp_path / "bundle.zip"
    subprocess.run([sys.executable, "-m", "outflank", "grade", "--gradescope-bundle", bundle], check=True)
    zipfile.ZipFile(bundle).extractall(tmp_path / "source")
    for folder in ["submission", "results"]:
        (tmp_path / folder).mkdir()
    shutil.copy(SOLUTION, tmp_path / "submission")
    for script in ["setup.sh", "run_autograder"]:
        environment = os.environ | {"AUTOGRADER_ROOT": str(tmp_path)}
        subprocess.run(["bash", tmp_path / "source" / script], env=environment, check=True)
    assert json.loads((tmp_path / "results" / "results.json").read_text())["score"] == 100


def test_check_passes_nothing_that_it_did_not_test():
    assert not testing.check({"legalpos": lambda _: sys.exit(0)})
    for doubtful in [{"flank": outflank.flanks}, {"move": outflank.move, "play": lambda *_: None}]:
        with pytest.raises(ValueError):
            testing.check(doubtful)
    with pytest.raises(ValueError, match="line 1"):
        testing.key_from_script("show(move((4,4),init));")


def test_records_can_be_read_on_another_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(next, records.parse("f5d6c3")).result().fault is None
