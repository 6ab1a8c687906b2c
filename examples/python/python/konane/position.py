"""Positions of Kōnane."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import (
    MIB,
    Player,
    budget,
    encoded,
    is_black,
    mistyped,
    move_texts,
    plies,
    text_of,
    threads_or_cores,
    within,
)
from .analysis import Report
from .errors import InputError
from .figure import Figure
from .value import Value


class Position:
    """A board with its stones, and the player to move. It never changes, and a notebook draws it.

    The long calls take `seconds` and `nodes`, let other threads run, and stop on Ctrl-C.

    >>> position = Position("....../.xoxo./.o..../......")
    >>> position.value()
    Value('{1|*}')
    >>> position.play("b3-b1")
    Position('....../..oxo./....../.x.... w')
    """

    __slots__ = ("_board",)
    _board: _core.Board

    def __new__(cls, text: str | bytes | Position) -> Position:
        """Reads rows such as "xo./.ox w", a diagram, a whole game, or "5x5" for a full board.

        It warns of what it had to assume, but for the player to move.
        """
        if isinstance(text, Position):
            return text
        board, notes = _core.Board.read(encoded("a position", text))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return cls._of(board)

    @classmethod
    def _of(cls, board: _core.Board) -> Position:
        position = object.__new__(cls)
        position._board = board
        return position

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._board.size()

    @property
    def stones(self) -> int:
        """How many stones there are, of both colours."""
        return self._board.stones()

    @property
    def turn(self) -> Player:
        """The player to move."""
        return self._board.turn()

    @property
    def winner(self) -> Player | None:
        """Who has won, if the game is over. `solve` says who will."""
        return self._board.winner()

    def at(self, cell: str) -> Literal["black", "white", "empty", "blocked"] | None:
        """What is on a cell such as "b3", or None if it is off the board."""
        return self._board.content(text_of("a cell", cell))

    def with_turn(self, player: str) -> Position:
        """The same board with "black" or "white" to move."""
        return Position._of(self._board.with_turn(is_black(player)))

    def opened(self) -> Position:
        """The same stones with four cells round them, which is as good as a board with no edges."""
        return Position._of(self._board.opened())

    def moves(self) -> list[str]:
        """The legal moves of the player to move: removals such as "d5", or jumps as "b5-f5"."""
        return self._board.moves()

    def play(self, move: str) -> Position:
        """The position after a move. Raises IllegalMoveError, which says why, if there is none."""
        return Position._of(self._board.play(text_of("a move", move)))

    @property
    def move_indices(self) -> int:
        """How many moves a board of this size has in all, legal or not."""
        return self._board.move_indices()

    def move_index(self, move: str) -> int:
        """A move's number on this size of board. It never changes."""
        return self._board.move_index(text_of("a move", move))

    def move_at(self, index: int) -> str:
        """The move that has a number. Raises IllegalMoveError if there is none."""
        return self._board.move_at(within("index", index, -(2**63), 2**63 - 1))

    def choose(self, level: str | int = "hard", seed: int = 0) -> str | None:
        """The computer's move, or None if the game is over.

        The level is "easy", "medium", "hard" or "perfect", or a strength from 1 to 20.
        """
        skill = text_of("a level", str(level))
        return self._board.choose(skill, within("seed", seed, 0, 2**64 - 1))

    def analyse(
        self, *, seconds: float | None = None, nodes: int | None = None, depth: int | None = None
    ) -> list[Report]:
        """A report on every legal move, the best first. With no limit, it takes under a second."""
        return [*map(Report._of, self._board.analyse(plies(depth), budget(seconds, nodes)))]

    def value(
        self, *, open: bool = False, seconds: float | None = None, nodes: int | None = None
    ) -> Value:
        """The value, or with `open` that on a board with no edges.

        It ignores whose turn it is and counts jumps only, so a full board is worth 0. Where a
        removal is due it doesn't say who wins the game, which `solve` does, and it warns of that.
        At a limit it raises LimitError.
        """
        board = (self.opened() if open else self)._for_values()
        return Value._of(board.value(budget(seconds, nodes)))

    def certify_value(self, *, seconds: float | None = None, nodes: int | None = None) -> bytes:
        """The file of a certificate of the value, for the program `konane check`.

        At a limit it raises LimitError.
        """
        return self._for_values().certify_value(budget(seconds, nodes))

    def regions(self, *, seconds: float | None = None, nodes: int | None = None) -> list[Region]:
        """The parts that can never affect each other. Their values add up to the position's."""
        regions = self._for_values().regions(budget(seconds, nodes))
        return [
            Region(Position._of(board), tuple(cells), Value._of(game))
            for board, cells, game in regions
        ]

    def best_moves(
        self, player: str | None = None, *, seconds: float | None = None, nodes: int | None = None
    ) -> list[str]:
        """The jumps that no other beats in any sum of games. By default, the mover's."""
        black = is_black(self.turn if player is None else player)
        return self._for_values().best_moves(black, budget(seconds, nodes))

    def _for_values(self) -> _core.Board:
        """The board, with a warning if its next move is one that values don't count."""
        if self._board.is_removal_due():
            due = f"{self.turn.title()} is to remove a stone"
            note = f"{due}, and a value counts jumps only. `solve` says who wins"
            warnings.warn(note, stacklevel=3)
        return self._board

    def solve(
        self,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        threads: int | None = 1,
        memory_mib: int = 64,
    ) -> Solution:
        """Proves who wins with perfect play, opening removals included.

        At a limit, the winner is None. For one thread on each core, give `threads=None`.
        """
        table = within("memory_mib", memory_mib, 1, MIB) * MIB
        proof = self._board.solve(table, threads_or_cores(threads), budget(seconds, nodes))
        return Solution(*proof)

    def certify(
        self,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        threads: int | None = 1,
        memory_mib: int = 64,
    ) -> Certificate:
        """Proves who wins, and writes the proof down. At a limit it raises LimitError."""
        table = within("memory_mib", memory_mib, 1, MIB) * MIB
        proof = self._board.certify(table, threads_or_cores(threads), budget(seconds, nodes))
        return Certificate._of(proof)

    def draw(
        self, *, arrows: str | Iterable[str] = (), crop: int | None = None, values: bool = False
    ) -> Figure:
        """Draws the board.

        Args:
            arrows: Moves to show, of either player.
            crop: Show only the stones, the arrows, the regions and this many cells round them.
            values: Tint the regions, and write their values below.
        """
        margin = None if crop is None else within("crop", crop, 0, 255)
        return Figure._of(self._board.draw(move_texts(arrows), margin, bool(values)))

    def tree(self, depth: int = 2) -> Figure:
        """Draws every jump of either player, this many moves deep, with the values."""
        return Figure._of(self._board.tree(within("depth", depth, 0, 255)))

    def diagram(self) -> str:
        """The board as lines of text."""
        return self._board.diagram()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The rows from the top: 1 for black, -1 for white and 0 for no stone."""
        if copy is False:
            raise InputError("a position's array is always a copy")
        cells = np.frombuffer(self._board.cells(), np.int8).reshape(self.size[::-1])
        return np.asarray(cells, dtype)

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __str__(self) -> str:
        return self._board.text()

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def __reduce__(self) -> tuple[type[Position], tuple[str]]:
        return Position, (str(self),)


@dataclass(frozen=True)
class Region:
    """A part of a position whose stones can never meet, block or free any others.

    Attributes:
        position: The whole board with only this region's stones.
        cells: Those that the stones stand on or might get to.
        value: What it adds to the position's value.
    """

    position: Position
    cells: tuple[str, ...]
    value: Value


@dataclass(frozen=True)
class Solution:
    """What the solver proved.

    Attributes:
        winner: None if it is not known.
        move: One that wins, if the player to move is the winner.
        nodes: How many positions it searched.
        unsolved: Why the winner is not known, in words.
    """

    winner: Player | None
    move: str | None
    nodes: int
    unsolved: str | None = None


class Certificate:
    """A claim of who wins a position, with a strategy to check it by. `bytes` gives its file.

    >>> Certificate(bytes(Position("4x4").certify())).check()
    'white'
    """

    __slots__ = ("_certificate",)
    _certificate: _core.Certificate

    def __new__(cls, file: bytes) -> Certificate:
        """Reads the bytes of a file. Nothing in it is proved until `check` says so."""
        if not isinstance(file, bytes):
            raise mistyped("the bytes of a certificate", file)
        return cls._of(_core.Certificate.read(file))

    @classmethod
    def _of(cls, written: _core.Certificate) -> Certificate:
        certificate = object.__new__(cls)
        certificate._certificate = written
        return certificate

    @property
    def position(self) -> Position:
        """The position that it is about."""
        return Position._of(self._certificate.position())

    @property
    def claim(self) -> Player:
        """Who wins, if it is true."""
        return self._certificate.claim()

    def check(self, *, seconds: float | None = None, nodes: int | None = None) -> Player:
        """Proves it, and returns the winner. Raises InputError if it is false, or LimitError."""
        return self._certificate.check(budget(seconds, nodes))

    def winning_move(
        self, position: str | Position, *, seconds: float | None = None, nodes: int | None = None
    ) -> str | None:
        """The winner's move in a position that follows from its own, or None if it has none."""
        return self._certificate.winning_move(Position(position)._board, budget(seconds, nodes))

    def __bytes__(self) -> bytes:
        return self._certificate.file()

    def __repr__(self) -> str:
        return f"<Certificate that {self.claim} wins {self.position}>"

    def __reduce__(self) -> tuple[type[Certificate], tuple[bytes]]:
        return Certificate, (bytes(self),)
