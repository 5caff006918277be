"""Writes `minolab/reports.py`, from the schemas of the installed module. A test keeps it fresh.

python python/tests/generate_types.py
"""

import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from minolab._docs import prose
from minolab._schemas import Schema, schemas

TARGET = Path(__file__).parents[1] / "minolab" / "reports.py"
HEADER = '''\
"""Every job's report, and the types of the values in reports and arguments."""

# Made by generate_types.py from the schemas of the Rust crate. Do not edit.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from minolab._report import Report
'''
SCALARS = {"boolean": "bool", "integer": "int", "null": "None", "number": "float", "string": "str"}
COUNTS = {"Count", "Total"}


def camel(words: str) -> str:
    return "".join(word.title() for word in words.split())


def docstring(schema: Schema) -> list[str]:
    text = prose(schema).replace("\\", "\\\\").replace('"', "'")
    return textwrap.wrap(f'"""{text}"""', 92) if text else []


def indented(lines: list[str]) -> str:
    return textwrap.indent("\n".join(lines), "    ")


class Module:
    """The definitions of all schemas. Two that share only a name are told apart by their game."""

    def __init__(self) -> None:
        self.games: dict[str, dict[str, str]] = defaultdict(dict)
        self.definitions: dict[str, str] = {}
        for job, sides in schemas().items():
            for name, schema in self.wanted(sides).items():
                self.games[name].setdefault(json.dumps(schema), camel(job.split()[0]))

    @staticmethod
    def wanted(sides: dict[str, Schema]) -> Schema:
        """All that a report holds, and the choices among words that a request offers."""
        asked = sides["request"].get("$defs", {}).items()
        words = {name: each for name, each in asked if "oneOf" in each or "enum" in each}
        return words | dict(sides["report"].get("$defs", {}))

    def refer(self, name: str, root: Schema) -> str:
        if name in COUNTS:
            return "int"
        schema, games = root["$defs"][name], self.games[name]
        name = (games[json.dumps(schema)] if len(games) > 1 else "") + name
        if name not in self.definitions:
            self.definitions[name] = self.define(name, schema, root)
        return name

    def define(self, name: str, schema: Schema, root: Schema) -> str:
        if "properties" not in schema:
            return "\n".join([f"{name}: TypeAlias = {self.type(schema, root)}", *docstring(schema)])
        keys = schema["properties"]
        assert not any(map(keyword.iskeyword, keys)), f"a key of {name} is a word of Python"
        lines = docstring(schema)
        for key, value in self.in_order(schema):
            kind = self.type(value, root)
            is_required = key in schema.get("required", ())
            lines += [
                f"{key}: {kind if is_required else f'NotRequired[{kind}]'}",
                *docstring(value),
            ]
        return f"class {name}(TypedDict):\n{indented(lines)}"

    @staticmethod
    def in_order(schema: Schema) -> list[tuple[str, Schema]]:
        # Only the list of required keys keeps the order of the Rust fields.
        keys = dict.fromkeys([*schema.get("required", ()), *schema["properties"]])
        return [(key, schema["properties"][key]) for key in keys]

    def type(self, schema: Schema | bool, root: Schema) -> str:
        if isinstance(schema, bool) or not schema.keys() - {"description"}:
            return "Any"
        if "$ref" in schema:
            return self.refer(schema["$ref"].rpartition("/")[2], root)
        if "const" in schema or "enum" in schema:
            return f"Literal[{json.dumps(schema.get('enum') or [schema['const']])[1:-1]}]"
        if options := schema.get("oneOf") or schema.get("anyOf"):
            union = " | ".join(dict.fromkeys(self.type(option, root) for option in options))
            return re.sub(r'(?<=")\] \| Literal\[', ", ", union)
        if isinstance(schema["type"], list):
            return " | ".join(self.type(schema | {"type": each}, root) for each in schema["type"])
        if schema["type"] == "array":
            items = schema.get("prefixItems") or [schema["items"]]
            kinds = {self.type(item, root) for item in items}
            return f"list[{kinds.pop() if len(kinds) == 1 else 'Any'}]"
        if schema["type"] == "object":
            return f"dict[str, {self.type(schema.get('additionalProperties', True), root)}]"
        return SCALARS[schema["type"]]

    def report(self, job: str, root: Schema) -> str:
        lines = [*docstring(root), f'job = "{job}"']
        keys = self.in_order(root)
        if counts := [k for k, v in keys if v.get("$ref", "").rpartition("/")[2] in COUNTS]:
            lines.append(f"_counts = {tuple(counts)}")
        lines.append("")
        for key, value in keys:
            kind = self.type(value, root)
            is_settled = key in root.get("required", ()) or kind.endswith("None")
            lines += [f"{key}: {kind}{'' if is_settled else ' | None'}", *docstring(value)]
        return f"class {camel(job)}Report(Report):\n{indented(lines)}"


def source() -> str:
    module = Module()
    reports = [module.report(job, sides["report"]) for job, sides in schemas().items()]
    for sides in schemas().values():
        for name in module.wanted(sides).keys() - sides["report"].get("$defs", {}).keys():
            module.refer(name, sides["request"])
    # An alias is evaluated where it stands, so those that name others come last.
    order = sorted(module.definitions.items(), key=lambda each: ("Literal" not in each[1], each[0]))
    text = "\n\n".join([HEADER, *(definition for _, definition in order), *reports])
    for step in (["format"], ["check", "--quiet", "--select=I", "--fix"]):
        ruff = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(TARGET)]
        text = subprocess.check_output(ruff, input=text, encoding="utf-8")
    return text


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8", newline="\n")
