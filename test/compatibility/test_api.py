"""docs/api.md lists what is promised: all of it exists, and the manual relies on nothing else."""

import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = re.findall(
    r"(?m)^\| `(edgeir[\w.]+)` \| (.*?) \|", (ROOT / "docs/api.md").read_text("utf-8")
)
PROMISED = {(module, name) for module, names in ROWS for name in re.findall(r"`(\w+)`", names)}
DIALECTS = {("edgeir.dialects", name) for name in ("tfl", "loco", "relax", "ethosu")}


@pytest.mark.parametrize(("module", "name"), sorted(PROMISED))
def test_promised_name_exists(module, name):
    assert hasattr(import_module(module), name)


def test_manual_imports_only_what_is_promised():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/**/*.py")]
    imported = {
        (module, name)
        for page in pages
        for module, names in re.findall(
            r"(?m)^ *from (edgeir\S*) import (.*)", page.read_text("utf-8")
        )
        for name in names.split(", ")
    }
    assert imported >= {("edgeir.passes", "pattern")}
    assert imported - PROMISED - DIALECTS == set()
