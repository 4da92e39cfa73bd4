"""import-linter compares siblings, and so misses a cycle through a package's `__init__.py`."""

from graphlib import TopologicalSorter

import pytest


def test_no_files_import_each_other():
    graph = pytest.importorskip("grimp").build_graph("edgeir", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # its `CycleError` names the files
    assert order.index("edgeir.dialects.core.ops") < order.index("edgeir.dialects.tfl")
