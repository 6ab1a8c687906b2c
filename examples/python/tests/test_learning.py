"""Arrays, batches and the PettingZoo environment."""

import numpy as np
import pytest
from pettingzoo.test import api_test

from konane import Batch, IllegalMoveError, InputError, Position
from konane.environment import Environment


def test_a_position_is_an_array_of_rows_from_the_top() -> None:
    assert np.asarray(Position("xo./#.o w")).tolist() == [[1, -1, 0], [0, 0, -1]]
    assert np.asarray(Position("9x13"), dtype=np.float32).shape == (13, 9)


@pytest.mark.parametrize("size", ["1x1", "3x8", "8x8", "9x2", "1x70", "13x11", "20x20", "64x64"])
def test_an_array_has_the_cells_of_the_text(size: str) -> None:
    width, height = map(int, size.split("x"))
    cells = np.random.default_rng(2).choice([*"xo.#"], (height, width))
    position = Position("/".join(map("".join, cells)) + " w")
    assert np.asarray(position).tolist() == (1 * (cells == "x") - (cells == "o")).tolist()


@pytest.mark.parametrize("start", ["4x4", "5x3", "9x8", "xo.o.#/.xo.x. w"])
def test_a_batch_plays_as_single_positions_do(start: str) -> None:
    batch, random, ends = Batch(start, 7), np.random.default_rng(1), 0
    singles = [Position(start)] * 7
    for _ in range(80):
        legal = batch.legal()
        assert batch.positions() == singles
        assert (batch.boards() == np.array([np.asarray(single) for single in singles])).all()
        assert batch.turns().tolist() == [1 if each.turn == "black" else -1 for each in singles]
        for single, row in zip(singles, legal, strict=True):
            assert {single.move_at(index) for index in np.flatnonzero(row)} == {*single.moves()}
        actions = (random.random(legal.shape) * legal).argmax(axis=1)
        after = [each.play(each.move_at(act)) for each, act in zip(singles, actions, strict=True)]
        ended = batch.step(actions)
        assert ended.tolist() == [each.winner is not None for each in after]
        singles = [Position(start) if each.winner else each for each in after]
        ends += ended.sum()
    assert ends > 0


def test_bad_actions_change_no_game() -> None:
    batch, start = Batch("6x6", 3), Position("6x6")
    good = start.move_index("d3")
    for last in (start.move_index("b1"), start.move_indices, -1):
        with pytest.raises(IllegalMoveError, match="game 2"):
            batch.step([good, good, last])
    for bad in ([good] * 2, [[good]] * 3, [float(good)] * 3, ["d3"] * 3, None, [[1], [2, 3]]):
        with pytest.raises(InputError):
            batch.step(bad)
    assert batch.positions() == [start] * 3


@pytest.mark.parametrize(("start", "count"), [("8x8", 0), ("8x8", 10**12), ("x. b", 1), ("?", 1)])
def test_a_batch_that_cannot_be_is_refused(start: str, count: int) -> None:
    with pytest.raises(InputError):
        Batch(start, count)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("start", ["8x8", "5x4"])
def test_the_environment_passes_the_api_test(start: str) -> None:
    api_test(Environment(start), num_cycles=200)


def test_the_environment_rewards_the_winner() -> None:
    environment = Environment("xo.o.. b")
    for action in (0, -1, environment.position.move_indices, None):
        with pytest.raises(IllegalMoveError):
            environment.step(action)
    with pytest.raises(InputError, match="black or white"):
        environment.observe("red")
    environment.step(environment.position.move_index("a1-e1"))
    assert environment.rewards == {"black": 1, "white": -1}
