"""docs/api.md lists what is promised: all of it exists, and the manual relies on nothing else."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
ROWS = re.findall(
    r"(?m)^\| `(edgeir[\w.]*)` \| (.*?) \|", (ROOT / "docs/api.md").read_text("utf-8")
)
PROMISED = {(module, name) for module, names in ROWS for name in re.findall(r"`(\w+)`", names)}
DIALECTS = {("edgeir.dialects", name) for name in ("tfl", "loco", "relax", "ethosu", "tosa")}
RELEASED = (Path(__file__).parent / "Inputs/0.1/names.txt").read_text("utf-8").split()


@pytest.mark.parametrize(("module", "name"), sorted(PROMISED))
def test_promised_name_exists(module, name):
    assert hasattr(import_module(module), name)


@pytest.mark.parametrize("path", RELEASED)
def test_released_path_works_and_its_name_is_still_promised(path):
    assert resolve_name(path) is not None
    assert path.partition(":")[2] in {name for _, name in PROMISED}


@pytest.mark.parametrize(
    "package", ["edgeir", "edgeir.passes", "edgeir.dialects", "edgeir.dialects.core"]
)
def test_package_exports_only_what_is_promised(package):
    promised = {name for module, name in PROMISED if module == package}
    assert set(import_module(package).__all__) == promised


@pytest.mark.parametrize("module", ["edgeir", "edgeir.dialects.core", "edgeir.tools.testing"])
def test_import_is_lazy(module):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert module in loaded
    assert not {"numpy", "xdsl"} & {*loaded}


def test_manual_imports_only_what_is_promised():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/**/*.py")]
    imported = {
        (module, name)
        for page in pages
        for module, names in re.findall(
            r"(?m)^ *from (edgeir\S*) import (\([^)]*|.*)", page.read_text("utf-8")
        )
        for name in re.findall(r"\w+", names)
    }
    assert imported >= {("edgeir.passes", "pattern")}
    assert imported - PROMISED - DIALECTS == set()


@pytest.mark.parametrize("file", ["simplify_transposes", "fuse_activations"])
def test_the_api_is_enough_for_patterns_of_our_own(file):
    source = (ROOT / f"passes/tfl/optimize/{file}.py").read_text("utf-8")
    modules = re.findall(r"(?m)^from (edgeir\S*)", source)
    assert "edgeir.passes" in modules
    assert not [
        m for m in modules if m.startswith(("edgeir.dialects.core.", "edgeir.passes.rewrite"))
    ]
