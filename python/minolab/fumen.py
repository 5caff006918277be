"""Show, split, join, mirror, glue and unglue fumens."""

# Made by python/tests/generate.py from the definitions of the jobs. Do not edit.
# mypy: disable-error-code="empty-body"

from __future__ import annotations

from typing import Literal, Unpack

from minolab import _types as t
from minolab import reports
from minolab._job import job

__all__ = ["glue", "join", "mirror", "show", "split", "unglue"]

# fmt: off


@job
def show(
    fumens: t.Fumens
) -> reports.FumenShowReport:
    """Draw every page."""


@job
def split(
    fumens: t.Fumens
) -> reports.FumenEditReport:
    """Make a fumen of each page."""


@job
def join(
    fumens: t.Fumens
) -> reports.FumenEditReport:
    """Make one fumen of all the pages."""


@job
def mirror(
    fumens: t.Fumens
) -> reports.FumenEditReport:
    """Mirror each fumen, with L and J swapped, and S and Z."""


@job
def glue(
    fumens: t.Fumens, *, drop: Literal["soft", "hard", "soft-t"] = "soft", kicks: t.Kicks = "srs",
    **limits: Unpack[t.Limits]
) -> reports.FumenEditReport:
    """Turn a coloured page into a piece a page, once for each way to play it."""


@job
def unglue(
    fumens: t.Fumens
) -> reports.FumenEditReport:
    """Turn a piece a page into one coloured page."""
