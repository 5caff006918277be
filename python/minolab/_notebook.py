"""A report as HTML: its figures, and its picture or else the top of its table."""

from __future__ import annotations

import base64
from decimal import Decimal
from html import escape

from minolab import _tables
from minolab._tables import Row

_MOST_ROWS = 12
_LONGEST_CELL = 200
# A notebook keeps every output in its file.
_LARGEST_SVG = 3 << 20


def page(job: str, report: Row, table: str | None, svg: bytes | None) -> str:
    figures = _tables.figures(report).items()
    facts = " ".join(
        f'<span style="margin-right:1.2em">{key}&nbsp;<b>{_cell(value)}</b></span>'
        for key, value in figures
        if value is not None
    )
    if svg is None:
        body = _table(_tables.rows(report, table)) if table else ""
    elif len(svg) > _LARGEST_SVG:
        body = "The picture is large: write it to a file with <code>render()</code>."
    else:
        source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        body = f'<img alt="{job}" style="max-width:100%" src="{source}">'
    return (
        f'<div><p style="overflow-wrap:anywhere"><code style="margin-right:1.2em">{job}</code> '
        f'{facts}</p><div style="max-height:80em;overflow:auto">{body}</div></div>'
    )


def _table(rows: list[Row]) -> str:
    columns = list(_tables.figures(rows[0])) if rows else []
    head = "".join(f"<th>{escape(column)}</th>" for column in columns)
    lines = (
        "<tr>" + "".join(f"<td>{_cell(row.get(column))}</td>" for column in columns) + "</tr>"
        for row in rows[:_MOST_ROWS]
    )
    more = f"<p><code>to_frame()</code> has all {len(rows)} rows.</p>" * (len(rows) > _MOST_ROWS)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(lines)}</tbody></table>{more}"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    text = "" if value is None else str(Decimal(value) if type(value) is int else value)
    return escape(text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…")
