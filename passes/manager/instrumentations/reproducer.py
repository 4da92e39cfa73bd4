"""Reproducers, in MLIR's format: a program, and the pipeline to run on it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from io import StringIO

from xdsl.context import Context
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import Parser, Printer, to_text
from edgeir.passes.manager.base import top_level
from edgeir.passes.manager.instrumentation import Instrumentation
from edgeir.passes.manager.pipeline import Pipeline, Scoped, Step, running_scopes


def reproducer_text(module: Operation, pipeline: Pipeline, verify_each: bool = True) -> str:
    Printer(literal := StringIO()).print_string_literal(str(pipeline))
    return f"""{to_text(module).rstrip()}

{{-#
  external_resources: {{
    mlir_reproducer: {{
      pipeline: {literal.getvalue()},
      disable_threading: false,
      verify_each: {str(verify_each).lower()}
    }}
  }}
#-}}
"""


def stored_settings(source: Source) -> tuple[str, bool]:
    """The pipeline in a reproducer that has been parsed, and whether to verify after each pass."""
    sections = list(re.finditer(r"\bexternal_resources\s*:", source.text))
    tail = Source(source.name, source.text[sections[-1].end() :] if sections else "{}")
    settings = Parser(Context(), tail).parse_external_resources().get("mlir_reproducer", {})
    if not isinstance(pipeline := settings.get("pipeline"), str):
        raise error("this is not a reproducer: it holds no 'mlir_reproducer' pipeline", source.name)
    return pipeline, bool(settings.get("verify_each", True))


def pipeline_for(step: ModulePass, op: Operation) -> Pipeline:
    """The pipeline that runs one pass on ops that are nested as this one is, in the same scopes."""
    inner: Step = step
    while True:
        for scope, anchor in reversed(running_scopes.get()):
            if anchor is op:
                inner = Scoped([inner], scope)
        inner = Pipeline(op.name, [inner])
        if (parent := op.parent_op()) is None:
            return inner
        op = parent


@dataclass
class CrashReproducer(Instrumentation):
    """When a pass fails, hands `save` the input and the whole pipeline.

    If `local`, it hands over just the failing pass, and the program as that pass found it.
    """

    save: Callable[[Operation, Pipeline], None]
    local: bool = False
    _start: tuple[Operation, Pipeline] | None = field(default=None, init=False)

    def before_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if op.parent is None and not self.local:
            self._start = op.clone(), pipeline

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        if self.local:
            self._start = top_level(op).clone(), pipeline_for(step, op)

    def after_pipeline_failed(self) -> None:
        if self._start is not None:
            self.save(*self._start)
