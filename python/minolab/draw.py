"""Draw a picture with the fewest falling pieces."""

# Made by python/tests/generate.py from the definitions of the jobs. Do not edit.
# mypy: disable-error-code="empty-body"

from __future__ import annotations

from typing import Unpack

from minolab import _types as t
from minolab import reports
from minolab._job import job

__all__ = ["check", "folder", "font", "glyph", "solve"]

# fmt: off


@job
def solve(
    picture: t.Rows | None = None, *, text: str | None = None, width: int | None = None,
    height: int | None = None, threshold: float | None = None, invert: bool = False,
    mend: bool = False, improve: t.Moves | None = None, weights: t.File | None = None,
    **limits: Unpack[t.Limits]
) -> reports.DrawSolveReport:
    """Find the shortest drops that leave a picture."""


@job
def folder(
    pictures: t.Pictures, *, width: int | None = None, height: int | None = None,
    threshold: float | None = None, invert: bool = False, mend: bool = False,
    weights: t.File | None = None, checkpoint: t.File | None = None, **limits: Unpack[t.Limits]
) -> reports.DrawFolderReport:
    """Draw many pictures, with the limits holding for each."""


@job
def check(
    picture: t.Rows | None = None, *, text: str | None = None, width: int | None = None,
    height: int | None = None, threshold: float | None = None, invert: bool = False,
    mend: bool = False, moves: t.Moves
) -> reports.DrawCheckReport:
    """Play moves as the contest's evaluator does, and compare what they leave with any picture."""


@job
def glyph(
    outline: t.Rows, *, count: int = 1, **limits: Unpack[t.Limits]
) -> reports.DrawGlyphReport:
    """Fit the seven tetrominoes to an outline, as for the font."""


@job
def font(
    text: str, *, puzzle: bool = False, color: t.Color | None = None, wrap: int | None = None
) -> reports.FontReport:
    """Write in a font whose glyphs are stacks of the seven tetrominoes."""
