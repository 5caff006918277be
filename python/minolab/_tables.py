"""Reports as rows."""

from __future__ import annotations

from typing import Any

from minolab._definitions import Schema, schemas, target
from minolab._errors import InputError

Row = dict[str, Any]


def figures(report: Row) -> Row:
    """The keys that hold one value."""
    return {key: value for key, value in report.items() if not isinstance(value, list | dict)}


def rows(report: Row, key: str | None) -> list[Row]:
    if key is None:
        return [figures(report)]
    outer, _, inner = key.partition(".")
    part = report.get(outer)
    if inner and isinstance(part, dict) and not _is_table(part):
        return rows(part, inner)
    items = _items(report, outer)
    if not inner:
        return [_flat(item, outer) for item in items]
    # A row from one of the `dealers` carries its `dealer`, or else its index under that name.
    label = outer.removesuffix("s")
    return [
        {label: item.get(label, index)} | _flat(nested, inner)
        for index, item in enumerate(items)
        for nested in _items(item if isinstance(item, dict) else {}, inner)
    ]


def columns(job: str, report: Row, key: str) -> list[str]:
    """The columns that `rows` would be sure to have, for a list that is empty."""
    root = schemas()[job]["report"]

    def blank(schema: Schema) -> object:
        kind = target(schema, root)
        return {name: blank(kind["properties"][name]) for name in kind.get("required", ())} or None

    outer, _, inner = key.partition(".")
    if _is_table(report[outer]):
        return [column["name"] for column in report[outer]["columns"]]
    item = root
    for name in filter(None, (outer, inner)):
        listed = target(item, root).get("properties", {}).get(name, {})
        item = target(listed, root).get("items", {})
    label = [outer.removesuffix("s")] if inner else []
    return list(dict.fromkeys([*label, *_flat(blank(item), inner or outer)]))


def _items(holder: Row, key: str) -> list[Any]:
    value: Any = holder.get(key, "missing")
    if _is_table(value):
        names = [column["name"] for column in value["columns"]]
        return [dict(zip(names, row, strict=True)) for row in value["rows"]]
    if value is None or isinstance(value, list):
        return value or []
    lists = [name for name, each in holder.items() if isinstance(each, list) or _is_table(each)]
    choices = f"; use one of {', '.join(map(repr, lists))}" if lists else ""
    raise InputError(f"there is no list {key!r}{choices}")


def _is_table(value: object) -> bool:
    return isinstance(value, dict) and value.keys() == {"columns", "rows"}


def _flat(item: object, name: str) -> Row:
    """One row. `{"mean": {"value": 2, "low": 1}}` has the columns `mean` and `mean_low`."""
    if not isinstance(item, dict):
        return {name: item}
    row: Row = {}
    for key, value in item.items():
        if isinstance(value, dict):
            parts = _flat(value, key).items()
            row |= {key if part == "value" else f"{key}_{part}": cell for part, cell in parts}
        else:
            row[key] = value
    return row
