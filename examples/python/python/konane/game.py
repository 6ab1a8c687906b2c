"""Games, and their records."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable

from . import _core
from ._arguments import Player, budget, encoded, move_texts, plies, text_of, within
from .analysis import Remark, Review
from .position import Position


class Game:
    """A start and the moves from it. It never changes, and its text is its record.

    >>> game = Game("xo.o.. b", "a1-c1 d1-b1")
    >>> game.winner, game.review().decisive.better.move
    ('white', 'a1-e1')
    >>> Game.read(str(game)) == game
    True
    """

    __slots__ = ("_record",)
    _record: _core.Record

    def __new__(cls, start: str | Position, moves: str | Iterable[str] = ()) -> Game:
        """Plays some moves from a position, or from a full board such as "8x8"."""
        return cls._of(_core.Record.begin(Position(start)._board)).play(moves)

    @classmethod
    def read(cls, text: str | bytes, *, game: int | None = None) -> Game:
        """Reads a game in any spelling, and warns of what it had to assume.

        Of a match's PGN, `game` picks one, counting from 1.
        """
        number = None if game is None else within("game", game, 1, 2**31)
        record, notes = _core.Record.read(encoded("a game", text), number)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return cls._of(record)

    @classmethod
    def _of(cls, record: _core.Record) -> Game:
        game = object.__new__(cls)
        game._record = record
        return game

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return Position._of(self._record.start())

    @property
    def position(self) -> Position:
        """The position after the last move."""
        return Position._of(self._record.position())

    @property
    def moves(self) -> list[str]:
        """The moves that were played."""
        return self._record.moves()

    @property
    def winner(self) -> Player | None:
        """Who has won, once a player has no move, has resigned or is out of time."""
        return self._record.winner()

    def tag(self, name: str) -> str | None:
        """The value of a record's tag that is not one of the format's own, such as "Event"."""
        return self._record.tag(text_of("a tag's name", name))

    def play(self, moves: str | Iterable[str]) -> Game:
        """The game after one move or several. Raises IllegalMoveError if one of them is."""
        return Game._of(self._record.play(move_texts(moves)))

    def review(
        self, *, seconds: float | None = None, nodes: int | None = None, depth: int | None = None
    ) -> Review:
        """Goes over the moves, in a few seconds. Any limits are for each position."""
        remarks, (black, white) = self._record.review(plies(depth), budget(seconds, nodes))
        return Review(tuple(map(Remark._of, remarks)), {"black": black, "white": white})

    def __eq__(self, other: object) -> bool:
        return self._record == other._record if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.start, *self.moves))

    def __str__(self) -> str:
        return self._record.text()

    def __repr__(self) -> str:
        return f"Game({str(self.start)!r}, {' '.join(self.moves)!r})"

    def __reduce__(self) -> tuple[Callable[[str], Game], tuple[str]]:
        return Game.read, (str(self),)
