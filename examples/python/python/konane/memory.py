"""The one cache behind all calculations with values."""

from . import _core
from ._arguments import MIB, within


def memory_limit() -> int:
    """The most MiB that the cache may take: 1,024 at first."""
    return _core.memory_limit() // MIB


def set_memory_limit(mib: int) -> None:
    """Empties the cache, and limits it to this many MiB.

    When it is full it forgets and goes on. A calculation whose games alone need more raises
    MemoryLimitError. A call that finds the cache in use by another thread takes a fresh one, with
    the same limit.
    """
    _core.set_memory_limit(within("mib", mib, 1, MIB) * MIB)
