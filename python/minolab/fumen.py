"""Show, split, join, mirror, glue and unglue fumens."""

# Made by python/tests/generate.py from the definitions of the jobs. Do not edit.
# mypy: disable-error-code="empty-body"

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, Unpack

from minolab import _types as t
from minolab import reports
from minolab._job import job

__all__ = ["comment", "glue", "grey", "join", "mirror", "show", "split", "unglue"]

# fmt: off


@job
def show(
    fumens: t.Fumens
) -> reports.FumenShowReport:
    """Draw every page."""


@job
def split(
    fumens: t.Fumens, *, spins: Literal["t", "all", "all-mini"] = "t"
) -> reports.FumenEditReport:
    """Make a fumen of each page."""


@job
def join(
    fumens: t.Fumens, *, spins: Literal["t", "all", "all-mini"] = "t"
) -> reports.FumenEditReport:
    """Make one fumen of all the pages."""


@job
def mirror(
    fumens: t.Fumens, *, spins: Literal["t", "all", "all-mini"] = "t"
) -> reports.FumenEditReport:
    """Mirror each fumen, with L and J swapped, and S and Z."""


@job
def glue(
    fumens: t.Fumens, *, drop: Literal["soft", "hard", "soft-t", "20g"] = "soft",
    kicks: t.Kicks = "srs", spins: Literal["t", "all", "all-mini"] = "t", **limits: Unpack[t.Limits]
) -> reports.FumenEditReport:
    """Turn a coloured page into a piece a page, once for each way to play it."""


@job
def unglue(
    fumens: t.Fumens, *, spins: Literal["t", "all", "all-mini"] = "t"
) -> reports.FumenEditReport:
    """Turn a piece a page into one coloured page."""


@job
def grey(
    fumens: t.Fumens, *, spins: Literal["t", "all", "all-mini"] = "t",
    pages: int | Iterable[int] | t.Array = ()
) -> reports.FumenEditReport:
    """Turn the field of some pages grey."""


@job
def comment(
    fumens: t.Fumens, *, spins: Literal["t", "all", "all-mini"] = "t",
    pages: int | Iterable[int] | t.Array = (), comments: str | Iterable[str] | t.Array
) -> reports.FumenEditReport:
    """Set the comments of some pages."""
