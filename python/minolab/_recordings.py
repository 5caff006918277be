"""Recorded games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

from minolab import reports
from minolab._inputs import Document, Json, Text, path_of, several, text_of
from minolab._job import Limits
from minolab._research import bot_of, job


@job(reports.ReplayReport, recording="A recording's file, or its text.")
def replay(recording: Text) -> Json:
    """Plays a recording again, and checks it.

    >>> replay("examples/play/game-v1.jsonl").divergence is None
    True
    """
    return {"recording": text_of(recording)}


@job(
    reports.ExportReport,
    recordings="The files of some recordings, or their texts.",
    bot="The bot whose weights rank each move.",
)
def export(
    recordings: Text | Iterable[Text],
    *,
    bot: str = "bcts",
    weights: Document | None = None,
    **limits: Unpack[Limits],
) -> Json:
    """Makes tidy tables of recorded games: `to_frame` takes `events`, `pieces` or `games`.

    >>> len(export("examples/play/game-v1.jsonl").to_frame("games"))
    1
    """
    files = [
        {"name": path_of(each) or f"recording {number}", "text": text_of(each)}
        for number, each in enumerate(several(recordings), 1)
    ]
    return {"recordings": files, "bot": bot_of(bot, weights, None)}
