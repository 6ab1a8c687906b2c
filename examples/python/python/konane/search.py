"""From values to positions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from . import _core
from ._arguments import budget, list_of, text_of, threads_or_cores, within
from .position import Position
from .value import Value, ValueLike


@dataclass(frozen=True)
class Found:
    """A position that a search has found. A notebook draws it.

    Attributes:
        position: It has blocked cells only if nothing else was found.
        value: Its value.
        is_smallest: Whether it is proved that no position without blocked cells has the value and
            fewer stones, in the size and colouring that were asked for.
    """

    position: Position
    value: Value
    is_smallest: bool

    @property
    def stones(self) -> int:
        """How many stones the position has."""
        return self.position.stones

    def _repr_svg_(self) -> str:
        return self.position.draw(values=True).svg


def find(
    value: ValueLike,
    *,
    seconds: float | None = 30,
    nodes: int | None = None,
    size: str | tuple[int, int] | None = None,
    alternating: bool = False,
    seed: int = 0,
) -> Found | None:
    """Looks for a position with a value, and then for one with fewer stones.

    It ends at a limit, or once its result is proved smallest. None if it has found nothing.

    >>> find("*2").stones
    4

    Args:
        value: What to look for.
        seconds: The most time.
        nodes: The most work. Unlike time, it gives the same result on any machine.
        size: Keep to this board, such as "6x5". By default any will do.
        alternating: Keep each stone to the cells that have its colour on the starting board.
        seed: Another takes other random walks.
    """
    return _find(Value(value)._game, size, alternating, seed, budget(seconds, nodes))


def hottest(
    size: str | tuple[int, int],
    *,
    seconds: float | None = 30,
    nodes: int | None = None,
    alternating: bool = False,
    seed: int = 0,
) -> Found | None:
    """Looks for the highest temperature on a board, until a limit. It takes what `find` does."""
    return _find(None, size, alternating, seed, budget(seconds, nodes))


def _find(
    game: _core.Game | None,
    size: str | tuple[int, int] | None,
    alternating: bool,
    seed: int,
    limits: tuple[float | None, int | None],
) -> Found | None:
    if not isinstance(size, str | None):
        size = "x".join(map(str, list_of("two sides", size)))
    text = None if size is None else text_of("a size", size)
    found = _core.find(game, text, bool(alternating), within("seed", seed, 0, 2**64 - 1), limits)
    return None if found is None else Found(Position._of(found[0]), Value._of(found[1]), found[2])


@dataclass(frozen=True)
class Count:
    """How many positions of a census have a value, and the smallest of them."""

    count: int
    positions: tuple[Position, ...]


class Census(Mapping[Value, Count]):
    """What a census found, by value, the commonest first.

    Attributes:
        is_complete: False if a limit stopped it. The counts are then those so far.
    """

    def __init__(self, counts: dict[Value, Count], is_complete: bool) -> None:
        self._counts = counts
        self.is_complete = is_complete

    @property
    def total(self) -> int:
        """How many positions were counted."""
        return sum(entry.count for entry in self.values())

    def __getitem__(self, value: ValueLike) -> Count:
        return self._counts[Value(value)]

    def __iter__(self) -> Iterator[Value]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        state = "" if self.is_complete else " so far"
        return f"<Census: {self.total} positions and {len(self)} values{state}>"


def census(
    pattern: str,
    *,
    alternating: bool = False,
    value: ValueLike | None = None,
    positions: int | None = None,
    max_stones: int | None = None,
    seconds: float | None = None,
    threads: int | None = None,
) -> Census:
    """Values every position that fits a pattern. Those that a symmetry makes alike count once.

    >>> census("4x1")["*"]
    Count(count=1, positions=(Position('.ox. b'),))

    Args:
        pattern: A size such as "4x3", or rows in which ? is any stone or none, X is black or empty,
            and O is white or empty. "5x5 reachable" is the positions that play can reach.
        alternating: Let a ? hold only the stone that the starting board has there.
        value: Count only the positions of this value.
        positions: How many to list of each value: by default 1, or all with `value`.
        max_stones: Count only positions with at most this many stones, fewest first.
        seconds: Stop after this time, with the counts so far.
        threads: By default, one for each core.
    """
    rows, is_complete = _core.census(
        text_of("a pattern", pattern),
        bool(alternating),
        None if value is None else Value(value)._game,
        None if positions is None else within("positions", positions, 1, 2**32 - 1),
        None if max_stones is None else within("max_stones", max_stones, 0, 2**32 - 1),
        threads_or_cores(threads),
        budget(seconds, None),
    )
    counts = {
        Value(text): Count(count, tuple(Position(f"{row[2]} b") for row in group))
        for (text, count), group in groupby(rows, lambda row: row[:2])
    }
    return Census(counts, is_complete)
