"""Runs the manual as a reader would: each page's blocks in order, in an empty folder.

A block whose first line is a file's name in a comment is saved. Other Python and shell blocks are
run. A `text` block after a command holds lines that it prints; an error there, or the verdict
`wrong`, means that it fails.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from edgeir import load, run_pipeline
from edgeir.tools.info.graph import render_graph

pytestmark = pytest.mark.slow

needs_mlir_runner = pytest.mark.skipif(
    shutil.which("mlir-runner-22") is None, reason="mlir-runner-22 is not installed"
)

ROOT = Path(__file__).parent.parent
PAGES = [
    "README.md",
    "docs/guides/tutorial.md",
    "docs/guides/patterns.md",
    "docs/guides/matching.md",
    "docs/guides/checking-patterns.md",
    "docs/guides/numerics.md",
    "docs/guides/editing.md",
    "docs/guides/shapes.md",
    "docs/guides/optimize.md",
    "docs/guides/targets.md",
    "docs/guides/legalize.md",
    "docs/guides/extending.md",
    "docs/reference/text.md",
    "docs/reference/circle.md",
    "docs/reference/relax.md",
    "docs/reference/ethosu.md",
    "docs/reference/tosa.md",
    pytest.param("docs/guides/tosa.md", marks=needs_mlir_runner),
    "docs/guides/info.md",
    "docs/guides/cost.md",
    "docs/guides/python.md",
]
PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


def without_set_up(script):
    """These tests already run in what the README's set-up commands make; `.ci/quick` runs those."""
    if ".venv/bin/" not in script:
        return script
    return "\n".join(re.findall(r"\.venv/bin/(edgeir-.*)", script))


@pytest.mark.parametrize("page", PAGES)
def test_page_runs_as_printed(page, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", (ROOT / page).read_text("utf-8"))
    assert blocks
    for (language, code), (next_language, printed) in pairwise([*blocks, ("", "")]):
        if name := re.match(r"(?:#|//) ([\w.]+\.(?:py|mlir|toml))\n", code):
            (tmp_path / name[1]).write_text(code)
        elif language != "text":
            command = {"sh": ["bash", "-ec"], "python": [sys.executable, "-c"]}[language]
            done = subprocess.run(
                [*command, without_set_up(code)],
                cwd=tmp_path,
                env=os.environ | {"PATH": PATH, "TMPDIR": str(tmp_path)},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            expected = printed.splitlines() if next_language == "text" else []
            fails = any(re.search("error:|: wrong$", line) for line in expected)
            assert bool(done.returncode) == (fails and "||" not in code), done.stdout
            assert [line for line in expected if line not in done.stdout] == [], done.stdout


def test_picture_shows_the_optimised_example():
    """docs/guides/info.md has the command that draws it."""
    network = load(ROOT / "docs/examples/network.mlir")
    run_pipeline(network, "tfl-optimize")
    labels = re.findall(r'label="(.*?)"', render_graph(network))
    drawn = ElementTree.parse(ROOT / "docs/examples/network.svg").iterfind(".//{*}text")
    lines = [line.strip() for label in labels for line in label.split("\\n")]
    assert sorted(text.text.strip() for text in drawn) == sorted(lines)
