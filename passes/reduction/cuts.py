"""The ways to make a program smaller. Each finds its candidates, and removes any set of them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import BlockArgument, Operation, OpResult, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.graph import is_source
from edgeir.dialects.core.liveness import values_read_by
from edgeir.dialects.core.shapes import SymbolicType, is_tensor, shape_of, static_shape
from edgeir.dialects.core.symbols import SymbolUses, is_public
from edgeir.passes.reduction.io_editor import IoEditor
from edgeir.passes.rewrite.effects import is_dead

T = TypeVar("T")

_SMALL_CONSTANT = 16
"""Up to this many elements, a constant tells the reader more than an input would."""


class Impossible(Exception):
    """Raised for candidates that cannot be removed together."""


@dataclass(frozen=True)
class Cut(Generic[T]):
    name: str
    candidates: Callable[[ModuleOp], Sequence[T]]
    """Lists what may be removed, in the same order for every copy of a module."""
    remove: Callable[[ModuleOp, Sequence[T]], None]


def _functions(module: ModuleOp) -> list[FuncOp]:
    return [op for op in module.ops if isinstance(op, FuncOp)]


def _uncalled_functions(module: ModuleOp) -> list[FuncOp]:
    """The functions whose inputs and outputs may change. A callee is one once its callers go."""
    called = SymbolUses(module).reachable(module.ops)
    return [
        function
        for function in _functions(module)
        if function not in called and len(function.body.blocks) == 1 and function.get_return_op()
    ]


def _remove_functions(module: ModuleOp, functions: Sequence[FuncOp]) -> None:
    kept = [function for function in _functions(module) if function not in functions]
    if not kept or not SymbolUses(module).reachable(kept).isdisjoint(functions):
        raise Impossible
    for function in functions:
        Rewriter.erase_op(function)
    if not any(map(is_public, kept)):
        for function in _uncalled_functions(module):
            function.properties.pop("sym_visibility", None)


def _top_level_ops(module: ModuleOp) -> Iterator[Operation]:
    return (op for f in _uncalled_functions(module) for op in list(f.body.block.ops)[:-1])


def _by_function(items: Iterable[T], op_of: Callable[[T], Any]) -> list[tuple[FuncOp, list[T]]]:
    groups = groupby(items, lambda item: op_of(item).parent_op())
    return [(function, list(group)) for function, group in groups]


def _operations(module: ModuleOp) -> list[Operation]:
    return [op for op in _top_level_ops(module) if not is_source(op)]


def _remove_operations(module: ModuleOp, ops: Sequence[Operation]) -> None:
    for function, own in _by_function(ops, lambda op: op):
        with IoEditor(function) as editor:
            _cut_out(editor, own, [value for op in own for value in values_read_by(op)])


def _cut_out(editor: IoEditor, ops: Sequence[Operation], read: Iterable[SSAValue]) -> None:
    """What the ops gave becomes inputs, and what only they read becomes results."""
    gone = set(ops)
    editor.results = [value for value in editor.results if value.owner not in gone]
    for op in reversed(ops):
        for result in op.results:
            if result.uses:
                editor.make_input(result)
        Rewriter.erase_op(op)
    for value in dict.fromkeys(read):
        if isinstance(value, OpResult) and not value.uses and editor.holds(value.op):
            if is_source(value.op) and is_dead(value.op):
                Rewriter.erase_op(value.op)
            elif is_tensor(value.type) or isinstance(value.type, SymbolicType):
                editor.results = [*editor.results, value]


def _regions(module: ModuleOp) -> list[Region]:
    return [r for op in _top_level_ops(module) for r in op.regions if len(r.blocks) == 1]


def _unwrap_regions(module: ModuleOp, regions: Sequence[Region]) -> None:
    """Put the ops of a loop's body, or of a branch, in the place of the loop or the condition."""
    if len({region.parent for region in regions}) < len(regions):
        raise Impossible
    for region in regions:
        owner, block = region.parent, region.block
        assert owner is not None
        function = owner.parent_op()
        assert isinstance(function, FuncOp)
        read = list(values_read_by(owner))
        with IoEditor(function) as editor:
            for argument in block.args:
                editor.make_input(argument)
            for op in list(block.ops)[:-1]:
                Rewriter.insert_op(block.detach_op(op), InsertPoint.before(owner))
            _cut_out(editor, [owner], read)


def _results(module: ModuleOp) -> list[tuple[Operation, int]]:
    terminators = (function.get_return_op() for function in _uncalled_functions(module))
    return [(op, index) for op in terminators if op for index in range(len(op.operands))]


def _remove_results(module: ModuleOp, results: Sequence[tuple[Operation, int]]) -> None:
    for function, own in _by_function(results, lambda result: result[0]):
        gone = {index for _, index in own}
        with IoEditor(function) as editor:
            if len(gone) == len(editor.results):
                raise Impossible
            editor.results = [value for i, value in enumerate(editor.results) if i not in gone]
        for op in reversed(list(function.body.block.ops)):
            if is_dead(op):
                Rewriter.erase_op(op)


def _unused_sources(module: ModuleOp) -> list[Operation]:
    return [op for op in _top_level_ops(module) if is_source(op) and is_dead(op)]


def _large_constants(module: ModuleOp) -> list[Operation]:
    return [
        op
        for op in filter(is_source, _top_level_ops(module))
        if is_constant(op.results[0])
        and math.prod(static_shape(shape_of(op.results[0])) or ()) > _SMALL_CONSTANT
    ]


def _unused_arguments(module: ModuleOp) -> list[BlockArgument]:
    return [a for function in _uncalled_functions(module) for a in function.args if not a.uses]


def _remove_arguments(module: ModuleOp, arguments: Sequence[BlockArgument]) -> None:
    for function, own in _by_function(arguments, lambda argument: argument.block):
        with IoEditor(function):
            for argument in own:
                argument.block.erase_arg(argument)


def _remove_attributes(module: ModuleOp, names: Sequence[str]) -> None:
    for name in names:
        del module.attributes[name]


CUTS: Sequence[Cut[Any]] = (
    Cut("module attributes", lambda module: list(module.attributes), _remove_attributes),
    Cut("functions", _functions, _remove_functions),
    Cut("ops", _operations, _remove_operations),
    Cut("regions", _regions, _unwrap_regions),
    Cut("results", _results, _remove_results),
    Cut("unused constants", _unused_sources, _remove_operations),
    Cut("large constants", _large_constants, _remove_operations),
    Cut("arguments", _unused_arguments, _remove_arguments),
)
