"""The functions, held to the definitions of the Rust crate."""

import inspect

import generate
import pytest

import minolab
from minolab._definitions import functions
from minolab._job import PLANS

for name in minolab.__all__:
    getattr(minolab, name)


def test_the_functions_and_the_report_types_are_fresh():
    for path, source in generate.sources().items():
        assert path.read_text(encoding="utf-8") == source, "run python/tests/generate.py"


def test_the_package_offers_every_function():
    assert len(PLANS) == len(functions())


@pytest.mark.parametrize("function", PLANS, ids=lambda function: function.__name__)
def test_every_argument_is_described_and_there_is_an_example(function):
    for name in inspect.signature(function).parameters:
        assert f"\n    {name}: " in function.__doc__
    assert ">>> " in function.__doc__
