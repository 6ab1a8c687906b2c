"""Whatever an argument is, a call takes it or raises one of the package's own errors."""

import contextlib
from collections.abc import Callable
from typing import Any

import pytest

import konane
from konane import Batch, Certificate, Game, InputTypeError, KonaneError, Position, Value
from konane.environment import Environment

POSITION, GAME, STAR = Position("xo.o.. b"), Game("xo.o.. b"), Value("*")

# None of them takes an `object()`.
CALLS: dict[str, Callable[[Any], object]] = {
    "position": Position,
    "cell": POSITION.at,
    "player": POSITION.with_turn,
    "move": POSITION.play,
    "move to index": POSITION.move_index,
    "index to move": POSITION.move_at,
    "seed": lambda bad: POSITION.choose(1, bad),
    "seconds": lambda bad: POSITION.solve(seconds=bad),
    "nodes": lambda bad: POSITION.analyse(nodes=bad),
    "depth": lambda bad: GAME.review(depth=bad),
    "arrows": lambda bad: POSITION.draw(arrows=bad),
    "file name": POSITION.draw().save,
    "record": Game.read,
    "moves": GAME.play,
    "tag": GAME.tag,
    "certificate": Certificate,
    "value": Value,
    "options": lambda bad: Value.from_options(bad, []),
    "tax": STAR.cool,
    "values": konane.thermographs,
    "pattern": konane.census,
    "size": lambda bad: konane.find("*", size=bad, nodes=100),
    "count": lambda bad: Batch("4x4", bad),
    "actions": lambda bad: Batch("4x4", 1).step(bad),
    "action": lambda bad: Environment("4x4").step(bad),
}


@pytest.mark.parametrize("name", CALLS)
def test_no_argument_raises_another_error(name: str) -> None:
    with pytest.raises(InputTypeError):
        CALLS[name](object())
    for bad in (None, -1, 10**400, 1.5, float("nan"), "", "\ud800", b"\xff", [None], ["\ud800"]):
        with contextlib.suppress(KonaneError):
            CALLS[name](bad)
