"""Many games at once, as arrays."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import within
from .errors import InputError, InputTypeError
from .position import Position

# The most bytes in the mask of legal moves.
_MOST_BYTES = 1 << 32


class Batch:
    """So many games from one start. A game that ends starts again, so each always has a move.

    An action is a move's index, as `Position.move_index` gives it. Each call returns a new array.

    >>> batch = Batch("6x6", 100)
    >>> batch.boards().shape, batch.legal().shape
    ((100, 6, 6), (100, 180))
    >>> int(batch.step(batch.legal().argmax(axis=1)).sum())
    0
    """

    def __init__(self, start: str | Position, count: int) -> None:
        self.start = Position(start)
        self._count = within("count", count, 1, min(2**24, _MOST_BYTES // self.start.move_indices))
        self._games = _core.Batch.begin(self.start._board, self._count)

    def boards(self) -> NDArray[np.int8]:
        """For each game, the rows from the top: 1 for black, -1 for white and 0 for no stone."""
        width, height = self.start.size
        return np.frombuffer(self._games.boards(), np.int8).reshape(self._count, height, width)

    def turns(self) -> NDArray[np.int8]:
        """For each game, 1 if Black is to move and -1 if White is."""
        return np.frombuffer(self._games.turns(), np.int8)

    def legal(self) -> NDArray[np.bool_]:
        """For each game and each action, whether it is legal."""
        return np.frombuffer(self._games.legal(), np.bool_).reshape(self._count, -1)

    def step(self, actions: ArrayLike) -> NDArray[np.bool_]:
        """Plays an action in each game, and says which have ended: whoever moved has won those.

        If any is illegal it raises IllegalMoveError, and no game changes.
        """
        try:
            indices = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        except (TypeError, ValueError) as error:
            raise InputTypeError(f"the actions must be whole numbers: {error}") from None
        if indices.shape != (self._count,):
            raise InputError(f"expected {self._count} actions, found the shape {indices.shape}")
        return np.frombuffer(self._games.step(indices.tobytes()), np.bool_)

    def positions(self) -> list[Position]:
        """The position of each game."""
        return [Position._of(board) for board in self._games.positions()]

    def __len__(self) -> int:
        return self._count
