"""Pipeline text, as mlir-opt writes it: `builtin.module(func.func(cse,a{x=1 y=p,q flag}))`."""

import dataclasses
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar, get_args

from xdsl.dialects.builtin import ModuleOp
from xdsl.traits import IsolatedFromAbove
from xdsl.utils.exceptions import DiagnosticException

from edgeir.dialects.core.diagnostics import describe_crash, did_you_mean, error, traceback_note
from edgeir.dialects.core.limits import MAX_PIPELINE_NESTING
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.registry import new_context
from edgeir.passes.manager.options import convert, describe_options, options_of
from edgeir.passes.manager.pipeline import ANY, Fixpoint, Pipeline, Repetition, Scoped
from edgeir.passes.manager.registry import SCOPES, NamedPipeline, find_pass, unknown_pass

T = TypeVar("T")

_USUAL_ANCHORS = ("func.func", ModuleOp.name, ANY)
_SPACE = re.compile(r"\s*")
_NAME = re.compile(r"[\w.$-]+")
_WORD = r"""[^\s,{}"']+"""
_OPTIONS = r"\{(?:[^{}]|\{[^{}]*\})*+\}"  # of a pass that is itself an option's value
_ITEM = re.compile(
    rf""" "((?:[^"\\]|\\.)*+)" | '([^']*)' | ({_WORD}(?:{_OPTIONS}\)*)?) """, re.VERBOSE
)


def parse_pipeline(text: str) -> Pipeline:
    """The pipeline on a module that the text describes. `builtin.module(...)` may be left out."""
    return parse_pipeline_on(ModuleOp.name, text)


def parse_pipeline_on(anchor: str, text: str) -> Pipeline:
    """Parse a pipeline that is anchored on an op of any name."""
    pipeline = Pipeline(anchor)
    _PipelineParser(Source("<pipeline>", text)).parse_into(pipeline)
    match pipeline.steps:
        case [Pipeline() as only] if only.anchor == ANY:
            return Pipeline(anchor, only.steps)
    return pipeline


def _is_isolated_op(name: str) -> bool:
    op_class = new_context().get_optional_op(name) if "." in name else None
    return op_class is not None and op_class.has_trait(IsolatedFromAbove)


class _PipelineParser:
    def __init__(self, source: Source, depth: int = 0) -> None:
        self.source = source
        self.offset = 0
        self.depth = depth

    def fail(self, message: str, offset: int | None = None) -> NoReturn:
        position = TextPosition(self.source, self.offset if offset is None else offset)
        raise error(message, position) from None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.source.text, self.offset):
            self.offset = match.end()
        return match

    def accept(self, character: str, *, after_space: bool = True) -> bool:
        if after_space:
            self.take(_SPACE)
        found = self.source.text.startswith(character, self.offset)
        self.offset += found
        return found

    def name(self, expected: str) -> tuple[str, int]:
        self.take(_SPACE)
        match = self.take(_NAME) or self.fail(f"expected {expected}")
        return match[0], match.start()

    def parse_into(self, pipeline: Pipeline) -> None:
        if self.source.text.strip():
            self.steps(pipeline)
            if self.offset < len(self.source.text):
                self.fail("expected ',' or the end of the pipeline")

    def steps(self, pipeline: Pipeline) -> None:
        self.step(pipeline)
        while self.accept(","):
            self.step(pipeline)

    def body(self, pipeline: Pipeline) -> None:
        """The steps after a '('."""
        self.depth += 1
        if not self.accept(")"):
            self.steps(pipeline)
            if not self.accept(")"):
                self.fail("expected ',' or ')'")
        self.depth -= 1

    def enclosed(self, outer: Pipeline, purpose: str) -> Pipeline:
        """The steps in parentheses, which run on the same op as those around them."""
        if not self.accept("("):
            self.fail(f"expected '(' and the passes {purpose}")
        self.body(inner := Pipeline(outer.anchor))
        return inner

    def step(self, pipeline: Pipeline) -> None:
        name, start = self.name("the name of a pass")
        if self.depth > MAX_PIPELINE_NESTING:
            self.fail(f"pipelines may nest at most {MAX_PIPELINE_NESTING} deep", start)
        if name == Repetition.name:
            repetition = self.configured(Repetition, name, start)
            pipeline.add(Fixpoint(self.enclosed(pipeline, "to repeat").steps, repetition))
        elif name in SCOPES:
            scope = self.configured(SCOPES[name](), name, start)
            pipeline.add(Scoped(self.enclosed(pipeline, "that it applies to").steps, scope))
        elif self.accept("("):
            if name != ANY and not _is_isolated_op(name):
                hint = did_you_mean(name, [Repetition.name, *SCOPES, *_USUAL_ANCHORS])
                self.fail(f"'{name}' is not the name of an op to run passes on{hint}", start)
            is_root = name == pipeline.anchor and self.depth == 0
            if self.depth == 0 and not is_root and name != ANY and pipeline.anchor != ModuleOp.name:
                self.fail(f"a pipeline on '{name}' cannot run on '{pipeline.anchor}'", start)
            self.body(pipeline if is_root else pipeline.nest(name))
        else:
            self.registered(pipeline, name, start)

    def registered(self, pipeline: Pipeline, name: str, start: int) -> None:
        if (found := find_pass(name)) is None:
            self.fail(unknown_pass(name), start)
        entry: Any = self.configured(found, name, start)
        if isinstance(entry, NamedPipeline):
            with self.blaming(name, start):
                source = Source(f"<pipeline {name}>", entry.passes())
            _PipelineParser(source, self.depth + 1).parse_into(pipeline)
            return
        try:
            pipeline.add(entry)
        except ValueError as mismatch:
            self.fail(str(mismatch), start)

    def configured(self, owner: type[T], name: str, start: int) -> T:
        """An instance with the options in braces, if there are any."""
        options = options_of(owner)
        values = {key: option.default for key, option in options.items()}
        rest = next((key for key, option in options.items() if option.is_open), None)
        has_options = self.accept("{")
        while has_options and not self.accept("}"):
            key, key_start = self.name("the name of an option, or '}'")
            is_open = key.replace("_", "-") not in options.keys() - {rest} and rest is not None
            if not is_open and (key := key.replace("_", "-")) not in options:
                hint = did_you_mean(key, options) or f"; it has {describe_options(options)}"
                if self.source.text.startswith(("/", "\\", "."), self.offset):
                    hint = "; put a path with spaces in quotes"
                self.fail(f"'{name}' has no option '{key}'{hint}", key_start)
            items = self.items(options) if self.accept("=", after_space=False) else None
            try:
                if rest is not None and is_open:
                    values[rest][key] = convert(items, get_args(options[rest].type)[1])
                else:
                    values[key] = convert(items, options[key].type)
            except ValueError as fault:
                self.fail(f"the option '{key}' {fault}", key_start)
        for key, value in values.items():
            if value is dataclasses.MISSING:
                self.fail(f"'{name}' needs the option '{key}'", start)
        with self.blaming(name, start):
            return owner(**{options[key].field.name: value for key, value in values.items()})

    @contextmanager
    def blaming(self, name: str, start: int) -> Iterator[None]:
        """Report a plugin's exceptions. A `ValueError` is its way to refuse its options."""
        try:
            yield
        except (ValueError, DiagnosticException) as refusal:
            self.fail(str(refusal), start)
        except Exception as crash:
            position = TextPosition(self.source, start)
            raise error(
                f"'{name}' {describe_crash(crash)}", position, traceback_note(crash)
            ) from None

    def items(self, options: Container[str]) -> list[str]:
        """A value: items with commas between them, which mlir-opt may put in braces."""
        in_braces = self.accept("{", after_space=False)
        items: list[str] = []
        while match := self.take(_ITEM):
            double_quoted, single_quoted, bare = match.groups("")
            if items and "=" in bare and bare.partition("=")[0] in options:
                self.fail("put a space between options, or quote this value", match.start())
            items.append(re.sub(r"\\(.)", r"\1", double_quoted) + single_quoted + bare)
            if not self.accept(",", after_space=False):
                break
        if self.source.text.startswith(('"', "'"), self.offset):
            self.fail("this quotation mark is never closed")
        if in_braces and not self.accept("}"):
            self.fail("expected '}'")
        return items
