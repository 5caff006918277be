import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import minolab

BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["python.md", "cluster.md"])
def test_the_examples_of_a_page_run_in_order(page, tmp_path):
    blocks = BLOCK.findall(Path("docs", page).read_text(encoding="utf-8"))
    assert blocks
    script = tmp_path / "page.py"
    script.write_text("\n".join(blocks), encoding="utf-8")
    home = {"PYTHONPATH": str(Path(minolab.__file__).parents[1])}
    subprocess.run([sys.executable, script], cwd=tmp_path, env=os.environ | home, check=True)
