"""Kōnane, the Hawaiian game of jumping stones, and its combinatorial game values.

>>> from konane import Position, Value
>>> Position("....../.xoxo./.o..../......").value() == Value("{1|*}")
True
"""

from .analysis import Reason, Remark, Report, Review
from .batch import Batch
from .errors import (
    IllegalMoveError,
    InputError,
    InputTypeError,
    KonaneError,
    LimitError,
    MemoryLimitError,
)
from .figure import Figure
from .game import Game
from .memory import memory_limit, set_memory_limit
from .position import Certificate, Position, Region, Solution
from .search import Census, Count, Found, census, find, hottest
from .value import Thermograph, Uptimal, Value, thermographs

__all__ = [
    "Batch",
    "Census",
    "Certificate",
    "Count",
    "Figure",
    "Found",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InputTypeError",
    "KonaneError",
    "LimitError",
    "MemoryLimitError",
    "Position",
    "Reason",
    "Region",
    "Remark",
    "Report",
    "Review",
    "Solution",
    "Thermograph",
    "Uptimal",
    "Value",
    "census",
    "find",
    "hottest",
    "memory_limit",
    "set_memory_limit",
    "thermographs",
]
