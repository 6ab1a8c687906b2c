"""The package's exceptions. Their messages are the library's."""


class KonaneError(Exception):
    """The base of the others."""


class InputError(KonaneError, ValueError):
    """A text or an argument has no meaning. The message gives the cause and the place."""


class InputTypeError(InputError, TypeError):
    """An argument is of the wrong type."""


class IllegalMoveError(InputError):
    """A move breaks the rules."""


class LimitError(KonaneError):
    """A calculation ran out of its seconds or nodes, or its result is too large to hold."""


class MemoryLimitError(LimitError, MemoryError):
    """A calculation needs more memory than `set_memory_limit` allows."""
