"""Loading users' patterns, passes and dialects."""

import importlib
import importlib.util
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from edgeir.dialects.core.diagnostics import describe, error, raised_at, traceback_note


def load_plugin(target: str) -> ModuleType:
    """Run a Python file, or import a module by name, so that what it registers is available."""
    path = Path(target)
    is_file = path.suffix == ".py" or path.name != target
    if is_file and not path.is_file():
        raise error("cannot load the plugin: there is no such file", target)
    try:
        return _run_file(path) if is_file else importlib.import_module(target)
    except SyntaxError as fault:
        raise error(fault.msg, f"{fault.filename}:{fault.lineno}:{fault.offset}") from None
    except Exception as fault:
        message = f"cannot load the plugin '{target}': {describe(fault)}"
        if (position := raised_at(fault)) is None or isinstance(fault, ModuleNotFoundError):
            raise error(message) from None
        raise error(message, position, traceback_note(fault)) from None


def plugin_path(target: str) -> str:
    """The file of a plugin that has been loaded."""
    return getattr(sys.modules.get(target), "__file__", None) or target


def _run_file(path: Path) -> ModuleType:
    # A name of its own, so that `random.py` does not replace Python's module.
    name = f"edgeir_plugin_{path.stem}"
    loader = SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_loader(name, loader)
    assert spec is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    # As for a script, the files beside it can be imported.
    sys.path.append(str(path.resolve().parent))
    loader.exec_module(module)
    return module
