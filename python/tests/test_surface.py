"""Holds the package's public names to their snapshot. A line that goes or changes is a break."""

import inspect
import os
from pathlib import Path

import minolab

SNAPSHOT = Path(__file__).parents[2] / "surface" / "python.txt"


def signature(function):
    """Without annotations, whose text differs between versions of Python."""
    whole = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in whole.parameters.values()]
    return str(inspect.Signature(bare))


def describe(name, thing):
    if inspect.ismodule(thing):
        for key in getattr(thing, "__all__", vars(thing)):
            member = getattr(thing, key)
            is_own = getattr(member, "__module__", "").startswith("minolab")
            if not key.startswith("_") and is_own and not inspect.ismodule(member):
                yield from describe(f"{name}.{key}", member)
    elif inspect.isclass(thing):
        yield f"{name}: class"
        for key in {*vars(thing), *inspect.get_annotations(thing)}:
            if key == "__init__" or not key.startswith("_"):
                yield from describe(f"{name}.{key}", vars(thing).get(key))
    else:
        yield name + (signature(thing) if inspect.isfunction(thing) else "")


def test_the_public_names_are_those_of_the_snapshot():
    # The keys of the reports are in surface/json.txt.
    names = {*minolab.__all__, "cluster", "gym"} - {"reports"}
    lines = sorted(line for name in names for line in describe(name, getattr(minolab, name)))
    if os.environ.get("UPDATE_EXPECT"):
        SNAPSHOT.write_text("\n".join(lines) + "\n")
    assert lines == SNAPSHOT.read_text().splitlines()
