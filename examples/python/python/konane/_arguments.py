"""Checks of the arguments that many calls share."""

import operator
from collections.abc import Iterable
from typing import Literal, TypeAlias, TypeVar

from . import _core
from .errors import InputError, InputTypeError

Player: TypeAlias = Literal["black", "white"]
_Item = TypeVar("_Item")

MIB = 1 << 20


def mistyped(expected: str, found: object) -> InputTypeError:
    """Returns the error for an argument of the wrong type."""
    return InputTypeError(f"expected {expected}, not {type(found).__name__}")


def within(name: str, number: int, least: int, most: int) -> int:
    """Returns a whole number if it is in its range."""
    try:
        whole = operator.index(number)
    except TypeError:
        raise mistyped(f"a whole number for {name}", number) from None
    if not least <= whole <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {whole}")
    return whole


def budget(seconds: float | None, nodes: int | None) -> tuple[float | None, int | None]:
    """Returns the limits of a long call, as the compiled part takes them."""
    if seconds is not None and not hasattr(seconds, "__float__"):
        raise mistyped("a number for seconds", seconds)
    if seconds is not None and not seconds >= 0:
        raise InputError(f"seconds must be 0 or more, not {seconds}")
    endless = seconds is None or seconds >= 2**63
    return None if endless else seconds, None if nodes is None else within("nodes", nodes, 0, 2**63)


def plies(depth: int | None) -> int | None:
    """Returns how far a search may look, if that is limited."""
    return None if depth is None else within("depth", depth, 1, 255)


def text_of(what: str, text: str) -> str:
    """Returns a text, if it is one that the compiled part can take."""
    if not isinstance(text, str):
        raise mistyped(f"the text of {what}", text)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the text of {what} is damaged: {error}") from None
    return text


def encoded(what: str, text: str | bytes) -> bytes:
    """Returns a text as the tolerant reader takes it."""
    return text if isinstance(text, bytes) else text_of(what, text).encode()


def list_of(what: str, items: Iterable[_Item]) -> list[_Item]:
    """Returns some items as a list. One text is not a list of its characters."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise mistyped(f"a list of {what}", items)
    return [*items]


def move_texts(moves: str | Iterable[str]) -> list[str]:
    """Returns each move of a list, or of a text with spaces between them."""
    each = moves.split() if isinstance(moves, str) else list_of("moves", moves)
    return [text_of("a move", move) for move in each]


def threads_or_cores(threads: int | None) -> int:
    """Returns how many threads to use: by default, one for each core."""
    return min(_core.cores(), 256) if threads is None else within("threads", threads, 1, 256)


def is_black(player: str) -> bool:
    """Tells the players apart. Black is Left."""
    name = text_of("a player", player).strip().lower()
    if name not in ("black", "left", "white", "right"):
        raise InputError(f"expected black or white, found {player!r}")
    return name in ("black", "left")
