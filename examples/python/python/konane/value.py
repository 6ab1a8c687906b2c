"""Combinatorial game values. Black is Left, so positive is good for Black."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias, Union

from . import _core
from ._arguments import MIB, is_black, list_of, mistyped, text_of, within
from .errors import InputError, LimitError
from .figure import Figure

Operand: TypeAlias = Union["Value", int, Fraction, float]
"""What operators take. A number's denominator must be a power of two."""
ValueLike: TypeAlias = Union["Value", int, Fraction, float, str]
"""What methods take: also the text of a value."""

# A value holds each of its positions once, but its text repeats them, and can take terabytes.
_LONGEST_TEXT = 64 * MIB
_LONGEST_SHOWN = 5000

# A value by its positions, options first: each is a text, or the places of its options.
_Table: TypeAlias = list[str | tuple[list[int], list[int]]]


class Value:
    """The value of a short game, in canonical form. It never changes.

    `+`, `-` and `*` by an integer are those of games, and mix with `int` and `Fraction`. The order
    is partial: for two values that are confused, `<=` and `>=` are both false.

    >>> switch = Value("{3|-1}")
    >>> switch + switch == 2, switch.temperature
    (True, Fraction(2, 1))
    >>> Value("*") >= 0, Value("*") <= 0
    (False, False)
    """

    __slots__ = ("_game",)
    _game: _core.Game

    def __new__(cls, value: ValueLike = 0) -> Value:
        """Takes a number, or a text such as "1/2 + * + {1|0}"."""
        if isinstance(value, Value):
            return value
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"{value} is not the value of a short game")
        if not isinstance(value, str | numbers.Rational | float):
            raise mistyped("a value, a number or a text", value)
        text = text_of("a value", value) if isinstance(value, str) else str(Fraction(value))
        return cls._of(_core.Game.parse(text))

    @classmethod
    def _of(cls, game: _core.Game) -> Value:
        value = object.__new__(cls)
        value._game = game
        return value

    @classmethod
    def from_options(cls, left: Iterable[ValueLike], right: Iterable[ValueLike]) -> Value:
        """The canonical form of {left|right}."""
        return cls._of(_core.Game.of_options(_games(left), _games(right)))

    @property
    def left_options(self) -> tuple[Value, ...]:
        """Left's options in canonical form."""
        return tuple(map(Value._of, self._game.options()[0]))

    @property
    def right_options(self) -> tuple[Value, ...]:
        """Right's options in canonical form."""
        return tuple(map(Value._of, self._game.options()[1]))

    @property
    def outcome(self) -> Literal["left", "right", "first", "second"]:
        """Who wins: Left or Right whoever starts, or else the first or the second to move."""
        return self._game.outcome()

    @property
    def kind(self) -> str:
        """The first that fits of number, nimber, number-up-star, switch, tiny, miny and other."""
        return self._game.kind()

    @property
    def number(self) -> Fraction | None:
        """The value as a number, if it is one."""
        return self.left_stop if self.kind == "number" else None

    @property
    def left_stop(self) -> Fraction:
        """The number that play reaches if Left starts."""
        return Fraction(*self._game.stops()[0])

    @property
    def right_stop(self) -> Fraction:
        """The number that play reaches if Right starts."""
        return Fraction(*self._game.stops()[1])

    @property
    def temperature(self) -> Fraction:
        """The tax at which nobody wants to move. A number with denominator d has -1/d."""
        return self.thermograph().temperature

    @property
    def mean(self) -> Fraction:
        """The worth of each copy in a sum of many."""
        return self.thermograph().mean

    @property
    def birthday(self) -> int:
        """The height of the canonical form's tree."""
        return self._game.birthday()

    @property
    def is_all_small(self) -> bool:
        """Whether, in every position, both players can move or neither can."""
        return self._game.is_all_small()

    def thermograph(self) -> Thermograph:
        """The stops at each temperature."""
        temperature, mean, *walls = self._game.thermograph()
        left, right = (tuple((Fraction(*t), Fraction(*x)) for t, x in wall) for wall in walls)
        return Thermograph(Fraction(*temperature), Fraction(*mean), left, right, self)

    def is_confused_with(self, other: ValueLike) -> bool:
        """Whether neither is at least the other: whoever starts wins their difference."""
        return self._game.compare(_game(other)) is None

    def cool(self, tax: ValueLike) -> Value:
        """The game with every move taxed by a number. Past its temperature, it is its mean."""
        return Value._of(self._game.cool(_game(tax)))

    def freeze(self) -> Value:
        """The game cooled by its temperature: its mean plus an infinitesimal."""
        return Value._of(self._game.freeze())

    def heat(self, bonus: ValueLike) -> Value:
        """The game with a bonus paid for every move, until it is a number."""
        return Value._of(self._game.heat(_game(bonus)))

    def overheat(self, unit: ValueLike, bonus: ValueLike) -> Value:
        """The game with a bonus paid for every move down to an integer, which counts units."""
        return Value._of(self._game.overheat(_game(unit), _game(bonus)))

    def reduce(self) -> Value:
        """The simplest game that differs from this one by an infinitesimal."""
        return Value._of(self._game.reduce())

    def norton_product(self, unit: ValueLike) -> Value:
        """The game counted in another unit, which must be positive."""
        return Value._of(self._game.norton_product(_game(unit)))

    def ordinal_sum(self, branch: ValueLike) -> Value:
        """`self : branch`, in which a move in this canonical form takes the branch away."""
        return Value._of(self._game.ordinal_sum(_game(branch)))

    def incentives(self, player: str | None = None) -> tuple[Value, ...]:
        """What "left" or "right" gains by each option; by default, the best gains of either."""
        is_left = None if player is None else is_black(player)
        return tuple(map(Value._of, self._game.incentives(is_left)))

    def atomic_weight(self) -> Value | None:
        """About how many ups the game is worth, if it plays like an all-small game."""
        weight = self._game.atomic_weight()
        return None if weight is None else Value._of(weight)

    def companion(self) -> Value:
        """The game with a move to 0, in each position, for whoever wins it by moving second."""
        return Value._of(self._game.companion())

    def uptimal(self) -> Uptimal | None:
        """The game as a number, a nimber and multiples of the powers of up, if it is such a sum."""
        if (found := self._game.uptimal()) is None:
            return None
        number, nimber, digits, text = found
        return Uptimal(Fraction(*number), nimber, tuple(digits), text)

    def tree(self, depth: int = 2) -> Figure:
        """Draws the options of the canonical form, this many moves deep."""
        return Figure._of(self._game.tree(within("depth", depth, 0, 255)))

    def latex(self) -> str:
        """The value for LaTeX's math mode."""
        return self._written().latex()

    def _written(self) -> _core.Game:
        if self._game.text_len() > _LONGEST_TEXT:
            raise LimitError(f"the value takes over {_LONGEST_TEXT // MIB} MiB to write")
        return self._game

    def _compare(self, other: object, orders: tuple[int, ...]) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented  # type: ignore[no-any-return]
        return self._game.compare(_game(other)) in orders

    def __lt__(self, other: Operand) -> bool:
        return self._compare(other, (-1,))

    def __le__(self, other: Operand) -> bool:
        return self._compare(other, (-1, 0))

    def __gt__(self, other: Operand) -> bool:
        return self._compare(other, (1,))

    def __ge__(self, other: Operand) -> bool:
        return self._compare(other, (0, 1))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._game == other._game
        return bool(self.number == other) if isinstance(other, _OPERANDS) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._game if self.number is None else self.number)

    def __bool__(self) -> bool:
        return self != 0

    def __add__(self, other: Operand) -> Value:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return Value._of(self._game.add(_game(other)))

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        return self + -Value(other) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: Operand) -> Value:
        return (-self).__add__(other)

    def __mul__(self, count: int) -> Value:
        if not isinstance(count, numbers.Integral):
            return NotImplemented
        return Value._of(self._game.multiple(within("a multiple", count, -(2**63), 2**63 - 1)))

    __rmul__ = __mul__

    def __neg__(self) -> Value:
        return self * -1

    def __pos__(self) -> Value:
        return self

    def __str__(self) -> str:
        return self._written().text()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        if self._game.text_len() > _LONGEST_SHOWN:
            return f"<a long Value with stops {self.left_stop} and {self.right_stop}>"
        return f"Value({str(self)!r})"

    def _repr_latex_(self) -> str | None:
        return None if self._game.text_len() > _LONGEST_SHOWN else f"${self.latex()}$"

    def __reduce__(self) -> tuple[Callable[[_Table], Value], tuple[_Table]]:
        table: _Table = []
        _tabulate(self._game, table, {})
        return _from_table, (table,)


_OPERANDS = (Value, int, Fraction, float, numbers.Integral)


def _game(value: ValueLike | numbers.Integral) -> _core.Game:
    return Value(int(value) if isinstance(value, numbers.Integral) else value)._game


def _games(values: Iterable[ValueLike]) -> list[_core.Game]:
    return [*map(_game, list_of("values", values))]


def _tabulate(game: _core.Game, table: _Table, places: dict[_core.Game, int]) -> int:
    if game not in places:
        if game.text_len() <= _LONGEST_SHOWN:
            table.append(game.text())
        else:
            left, right = ([_tabulate(g, table, places) for g in side] for side in game.options())
            table.append((left, right))
        places[game] = len(table) - 1
    return places[game]


def _from_table(table: _Table) -> Value:
    """Pickles name this function, so it stays."""
    values: list[Value] = []
    for entry in table:
        if isinstance(entry, str):
            values.append(Value(entry))
        else:
            values.append(Value.from_options(*([values[at] for at in side] for side in entry)))
    return values[-1]


@dataclass(frozen=True)
class Thermograph:
    """A game's stops at each temperature from 0 up. A notebook draws it.

    Attributes:
        temperature: The tax at which the walls meet.
        mean: Where the mast stands.
        left_wall: Its corners as (temperature, stop), up to the foot of the mast.
        right_wall: Likewise.
        value: The game.
    """

    temperature: Fraction
    mean: Fraction
    left_wall: tuple[tuple[Fraction, Fraction], ...]
    right_wall: tuple[tuple[Fraction, Fraction], ...]
    value: Value = field(compare=False, repr=False)

    def draw(self) -> Figure:
        """The drawing, to save as SVG or TikZ."""
        return thermographs([self.value])

    def _repr_svg_(self) -> str:
        return self.draw().svg


@dataclass(frozen=True)
class Uptimal:
    """A value as a sum. It prints as `1/2*.201-`, where `-` follows a negative digit.

    Attributes:
        number: The number.
        nimber: 0 for none, and 1 for `*`.
        digits: How many there are of `^`, of `^<2>` and so on.
    """

    number: Fraction
    nimber: int
    digits: tuple[int, ...]
    _text: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self._text


def thermographs(values: Iterable[ValueLike]) -> Figure:
    """Draws the thermographs of some values on one pair of axes."""
    return Figure._of(_core.thermographs(_games(values)))
