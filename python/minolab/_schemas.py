"""The JSON Schemas of the Rust crate's requests and reports."""

from __future__ import annotations

import functools
import json
from typing import Any

from minolab import _native

Schema = dict[str, Any]


@functools.cache
def schemas() -> dict[str, dict[str, Schema]]:
    """The schemas of the `request` and the `report` of each job."""
    return dict(json.loads(_native.schemas()))


def target(schema: Schema, root: Schema) -> Schema:
    """The definition that a key refers to, past any choice of null."""
    if "$ref" in schema:
        return dict(root["$defs"][schema["$ref"].rpartition("/")[2]])
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    return target(options[0], root) if len(options) == 1 else schema
