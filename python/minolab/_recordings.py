"""Commands of one word."""

# Made by python/tests/generate.py from the definitions of the jobs. Do not edit.
# mypy: disable-error-code="empty-body"

from __future__ import annotations

from typing import Unpack

from minolab import _types as t
from minolab import reports
from minolab._job import job

__all__ = ["export", "replay"]

# fmt: off


@job
def replay(
    recording: t.Text
) -> reports.ReplayReport:
    """Play a recording again, and check it."""


@job
def export(
    recordings: t.Texts, *, bot: str = "bcts", weights: t.Document | None = None,
    **limits: Unpack[t.Limits]
) -> reports.ExportReport:
    """Turn recordings into tidy tables of `events`, `pieces` and `games`."""
