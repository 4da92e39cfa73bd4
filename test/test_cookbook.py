"""Runs each recipe of the cookbook, in this process, and compares all that it prints."""

import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

from edgeir.dialects import registry as dialects
from edgeir.dialects.core import kernel
from edgeir.passes import check_patterns
from edgeir.passes.manager import registry as passes
from edgeir.tools.opt import main

PAGE = (Path(__file__).parent.parent / "docs/guides/cookbook.md").read_text("utf-8")
RECIPES = {section.partition("\n")[0]: section for section in PAGE.split("\n## ")[1:]}


@pytest.mark.parametrize("title", RECIPES)
def test_recipe_runs_as_printed(title, tmp_path, monkeypatch, capsys):
    blocks = dict(re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", RECIPES[title]))
    for code in (blocks["python"], blocks["mlir"]):
        (tmp_path / code.split()[1]).write_text(code)
    monkeypatch.chdir(tmp_path)
    # What a plugin adds must not reach other tests.
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(dialects, "_added", {})
    monkeypatch.setattr(passes, "_added", {})
    monkeypatch.setattr(sys.modules[kernel.__module__], "_plugin_kernels", {})

    command, *arguments = shlex.split(blocks["sh"])
    assert command == "edgeir-opt"
    assert "--verify-numerics" in arguments
    status = main(arguments)
    printed = capsys.readouterr()
    # The numeric check warns of a rewrite that it could not judge.
    assert (status, printed.err, printed.out) == (0, "", blocks["text"])


def test_the_checker_reaches_the_merged_projections(tmp_path, monkeypatch):
    """With this seed, the first siblings that match share an option that has no kernel."""
    monkeypatch.setattr(passes, "_added", {})
    (tmp_path / "qkv.py").write_text(re.search(r"(?ms)^# qkv\.py\n.*?(?=^```)", PAGE)[0])
    plugin = runpy.run_path(str(tmp_path / "qkv.py"))
    (result,) = check_patterns(plugin["merge_projections"], seed=2, effort=0.06)
    assert result.verdict == "held"
