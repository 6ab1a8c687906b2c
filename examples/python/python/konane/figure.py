"""Finished drawings."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from . import _core
from ._arguments import mistyped
from .errors import InputError


@dataclass(frozen=True)
class Figure:
    r"""A drawing, which a notebook shows.

    Attributes:
        svg: An SVG document.
        tikz: A picture to `\input` after `\usepackage{tikz}`.
    """

    svg: str = field(repr=False)
    tikz: str = field(repr=False)

    @classmethod
    def _of(cls, drawing: _core.Drawing) -> Figure:
        return cls(drawing.svg(), drawing.tikz())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes SVG to a name that ends in .svg, or TikZ to one in .tex or .tikz."""
        if not isinstance(path, str | os.PathLike):
            raise mistyped("the name of a file", path)
        languages = {".svg": self.svg, ".tex": self.tikz, ".tikz": self.tikz}
        text = languages.get(Path(path).suffix.lower())
        if text is None:
            raise InputError("the name must end in .svg, .tex or .tikz")
        Path(path).write_text(text, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg
