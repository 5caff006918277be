"""The functions, held to the schemas of the Rust crate and to the command."""

import inspect
import json
import subprocess
import sys

import generate_types
import pytest

import minolab
from minolab._job import PLANS
from minolab._schemas import schemas, target

for name in minolab.__all__:
    getattr(minolab, name)

# Keys whose own keys are the arguments.
SPREAD = {"problem", "rules", "conditions", "Bot", "Size", "Board"}
# Keys that are arguments under the command line's name.
RENAMED = {
    "format": "to",
    "name": "bot",
    "no_hold": "hold",
    "style": "puzzle",
    "target": "picture",
}
# Keys that a job does not use, or that the function's name or its one document gives.
UNASKED = {
    "bot train": {"beam_width", "plain"},
    "deal": {"plain"},
    "deal compare": {"plain"},
    "draw folder": {"failed"},
    "export": {"beam_width", "plain"},
    "fumen edit": {"edit", "hold"},
    "pc spin": {"hold"},
}
WHOLE_DOCUMENTS = {"puyo chain", "puyo verify"}
# Where the command's default is not the request's, the function follows the command.
OWN_DEFAULTS = {
    ("tetris decode", "shift"),
    ("pc setup", "lines"),
    ("tetravex generate", "size"),
    ("tetravex phase", "size"),
}


def parameters(job):
    found = {}
    for function in PLANS:
        signature = inspect.signature(function)
        if signature.return_annotation.job == job:
            found |= signature.parameters
    return found


def flat_keys(schema, root, defaults=None):
    for key, value in schema.get("properties", {}).items():
        default = value.get("default") if defaults is None else defaults.get(key)
        kind = json.dumps(value)
        if key in SPREAD or any(f'$defs/{name}"' in kind for name in SPREAD):
            yield from flat_keys(target(value, root), root, default)
        else:
            yield key, default


@pytest.mark.parametrize("job", schemas())
def test_every_key_of_a_request_is_an_argument_with_the_same_default(job):
    request, arguments = schemas()[job]["request"], parameters(job)
    assert arguments
    for key, default in () if job in WHOLE_DOCUMENTS else flat_keys(request, request):
        if key in UNASKED.get(job, ()):
            continue
        own = arguments[key if key in arguments else RENAMED[key]].default
        is_alike = key not in ("no_hold", "style", "board", "dealers")
        if is_alike and (job, key) not in OWN_DEFAULTS and default is not None:
            assert json.loads(json.dumps(own)) == default, key


def test_the_report_types_are_fresh():
    stored = generate_types.TARGET.read_text(encoding="utf-8")
    assert stored == generate_types.source(), "run python/tests/generate_types.py"


@pytest.mark.parametrize("function", PLANS, ids=lambda function: function.__name__)
def test_every_argument_is_described_and_there_is_an_example(function):
    for name in inspect.signature(function).parameters:
        assert f"\n    {name}: " in function.__doc__
    assert ">>> " in function.__doc__


def command(*words):
    line = [sys.executable, "-m", "minolab", *words]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        (
            "pc percent --board examples/pc/opener.txt --patterns *p4 --no-hold --drop hard",
            lambda: minolab.pc.percent(
                "examples/pc/opener.txt", patterns="*p4", hold=False, drop="hard"
            ),
        ),
        (
            "pc setup examples/pc/box.txt --patterns *p7 --exclude holes",
            lambda: minolab.pc.setup("examples/pc/box.txt", patterns="*p7", exclude="holes"),
        ),
        (
            "tetris solve examples/tetris/t-spin-triple.txt --rotation classic --threads 1",
            lambda: minolab.tetris.solve(
                "examples/tetris/t-spin-triple.txt", rotation="classic", threads=1
            ),
        ),
        ("tetravex generate --seed 1", lambda: minolab.tetravex.generate(seed=1)),
        ("puyo duel --seed 1 --pairs 50", lambda: minolab.puyo.duel(seed=1, pairs=50)),
        ("puyo generate --seed 1", lambda: minolab.puyo.generate(seed=1)),
        ("deal --seed 1", lambda: minolab.deal.pieces(seed=1)),
        (
            "bot run --seed 1 --games 3 --height 5 --board examples/play/comb.txt",
            lambda: minolab.bot.run(seed=1, games=3, height=5, board="examples/play/comb.txt"),
        ),
    ],
)
def test_a_function_reports_what_its_command_prints(words, call):
    assert json.loads(call().to_json()) == json.loads(command(*words.split(), "--json").stdout)


def test_an_error_has_the_words_of_the_command():
    with pytest.raises(minolab.InputError) as refusal:
        minolab.pc.percent(patterns="I,*q4")
    printed = command("pc", "percent", "--patterns", "I,*q4")
    assert (printed.returncode, printed.stderr) == (2, f"error: {refusal.value}\n")
