"""Putting what a pattern returns in the place of its root op.

The rules that a pattern's author could forget hold here: types, names, and the order of state.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.dialects.builtin import FunctionType, UnrealizedConversionCastOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import is_side_effect_free

from edgeir.dialects.core.builder import SelfBuildingOp, data_array
from edgeir.dialects.core.constants import constant_array, is_variable
from edgeir.dialects.core.diagnostics import op_name
from edgeir.dialects.core.elements import QuantizedType, dtype_of, storage_of
from edgeir.dialects.core.graph import block_of, comes_before, ops_behind, producers
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import (
    SymbolicType,
    compatible,
    element_of,
    is_shaped,
    is_tensor,
    merge_shapes,
    shape_of,
    tensor_type,
)
from edgeir.dialects.core.staging import Stage, stage
from edgeir.dialects.core.symbols import symbol_name, symbol_table_around, symbols_used
from edgeir.dialects.core.verify import verify_op
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.analyses import cached_census
from edgeir.passes.rewrite.decompositions import define_decompositions, require_not_nested
from edgeir.passes.rewrite.effects import is_dead, is_pure, touches_state
from edgeir.passes.rewrite.matching import describe_value, require
from edgeir.passes.rewrite.rewriter import (
    ConvertingRewriter,
    DriverRewriter,
    pass_on_names,
    place_like,
)
from edgeir.passes.rewrite.transaction import Replacement, Transaction


class BadReplacement(Exception):
    """A pattern broke a rule. The message reads on from "pattern 'name' ..."."""


@dataclass(frozen=True)
class Rounded:
    """What a pattern returns in place of quantised values that may be off by some steps."""

    value: SSAValue | Sequence[SSAValue]
    steps: float


def prepare(
    root: Operation, returned: Any, staged: Stage, rewriter: PatternRewriter, refines: bool = False
) -> Replacement:
    """Check what a pattern returned against every rule, and give it its types and names."""
    types = list(root.result_types)
    if isinstance(rewriter, ConvertingRewriter) and not rewriter.takes_unconverted:
        types = [rewriter.convert_type(type) for type in types]
    values, steps = returned_values(root, returned, types)
    if isinstance(rewriter, ConvertingRewriter) and rewriter.takes_unconverted:
        types = [
            type if _is_unconverted(staged, value, type) else rewriter.convert_type(type)
            for type, value in zip(types, values, strict=True)
        ]
    if refines:
        types = [_refined(type, value.type) for type, value in zip(types, values, strict=True)]
        _require_no_callers([old for old in root.results if old.type != types[old.index]])
    ops = _new_ops(staged, values)
    _check_inputs(root, ops, values)
    require_not_nested(root, ops)
    adopting = _check_types(staged, ops, values, types)

    for op in ops:
        staged.release(op)
    for value, type in adopting.items():
        assert isinstance(value.op, TensorOp)
        staged.verified.discard(value.op)
        retyped = value.op.retype(value.index, type)
        values = [retyped if other is value else other for other in values]
    pass_on_names(root, ops, values)
    return Replacement(root, ops, values, staged.verified, refines, steps)


def replace(
    pattern: str,
    replacements: Sequence[Replacement],
    rewriter: PatternRewriter,
    dead: Sequence[Operation] = (),
) -> None:
    """Apply one match, unless a check declines it. Only here do our patterns change the program.

    `dead` are the ops that the replacements leave without a use.
    """
    if isinstance(rewriter, DriverRewriter) and rewriter.checks:
        check(pattern, replacements, rewriter.checks, dead)
    for root, ops, values, verified, refines, _ in replacements:
        define_decompositions(root, ops)
        rewriter.insert(ops, InsertPoint.before(root))
        for op in ops:
            if op not in verified:
                verify_op(op)
        if isinstance(rewriter, ConvertingRewriter):
            values = [cast_to(values[old.index], old.type, root) for old in root.results]
        rewriter.replace(root, [], values)
        if refines:
            _update_function_types(values)
    for op in filter(is_dead, dead):  # in a conversion, a cast may still use it
        rewriter.erase(op)


def check(
    pattern: str,
    replacements: Sequence[Replacement],
    checks: Sequence[Callable[[ProposedRewrite], None]],
    dead: Sequence[Operation] = (),
) -> None:
    """Put a rewrite to the checks, which may decline it. The program stays as it is."""
    built = [op for each in replacements for op in each.ops]
    staged = Stage()

    @contextmanager
    def preview() -> Iterator[Sequence[Operation]]:
        with Transaction() as transaction:
            for op in built:
                staged.release(op)
                transaction.callback(staged.hold, op)
            for each in replacements:
                transaction.replace(each)
            gone = [each.root for each in replacements] + transaction.erase_dead_ops(replacements)
            unborn = set(built)
            yield [op for op in gone if op not in unborn]

    erased = dict.fromkeys([*(each.root for each in replacements), *dead])
    rewrite = ProposedRewrite(
        pattern,
        [op for op in erased if op.parent is not None],
        [op for op in built if op not in erased],
        {old: each.values[old.index] for each in replacements for old in each.root.results},
        max(each.steps for each in replacements),
        preview,
    )
    with staged:
        for op in built:
            staged.hold(op)
        for allow in checks:
            allow(rewrite)
        for op in built:
            staged.release(op)


def cast_to(value: SSAValue, type: Attribute, before: Operation) -> SSAValue:
    """The value under another type, through a cast that a conversion has to resolve."""
    if isinstance(value.owner, UnrealizedConversionCastOp) and len(value.owner.inputs) == 1:
        source = value.owner.inputs[0]
        value = source if source.type == type else value
    if value.type == type:
        return value
    cast, result = UnrealizedConversionCastOp.cast_one(value, type)
    place_like(cast, before)
    Rewriter.insert_op(cast, InsertPoint.before(before))
    return result


def returned_values(
    root: Operation, returned: Any, types: Sequence[Attribute]
) -> tuple[list[SSAValue], float]:
    """What a pattern returned, as one value for each type, and by how many steps it may be off."""
    require(returned is not None, "the pattern returned nothing")
    if isinstance(returned, Rounded):
        return returned_values(root, returned.value, types)[0], returned.steps
    if isinstance(returned, Operation):
        returned = returned.results
    items = list(returned) if isinstance(returned, Sequence) else [returned]
    if len(items) != len(types):
        raise BadReplacement(f"returned {len(items)} values for {len(types)} results")
    return [_as_value(root, item, element_of(t)) for item, t in zip(items, types, strict=True)], 0


def _as_value(root: Operation, item: Any, element: Attribute) -> SSAValue:
    """Arrays become constants."""
    is_quantized = isinstance(element, QuantizedType)
    if isinstance(item, SSAValue):
        # A plain constant can adopt a scale only by becoming another kind of op.
        needs_scale = is_quantized and not isinstance(element_of(item), QuantizedType)
        array = constant_array(item) if needs_scale and item.owner.parent is None else None
        if array is None:
            return item
        maker, item = item.owner, array
    else:
        maker = root
    if not isinstance(item, (np.ndarray, np.generic)) or not isinstance(maker, TensorOp):
        raise BadReplacement(f"returned a {type(item).__name__}, not a value")
    array = data_array(item, element)
    fits = is_quantized and array.dtype == dtype_of(element)
    return stage(maker.make_constant(array, element if fits else None)).results[0]


def _is_unconverted(staged: Stage, value: SSAValue, old: Attribute) -> bool:
    return element_of(value) == element_of(old) or value.owner in staged.untyped


def _refined(old: Attribute, new: Attribute) -> Attribute:
    """The old type, with all that the new one knows of the shape."""
    if isinstance(old, SymbolicType):
        return new if new != old and old.admits(new) else old
    if not (is_tensor(old) and compatible(shape_of(old), shape_of(new))):
        return old
    return tensor_type(element_of(old), merge_shapes(shape_of(old), shape_of(new), "both"))


def _returns_of(values: Iterable[SSAValue]) -> dict[ReturnOp, FuncOp]:
    return {
        user: function
        for user in (use.operation for value in values for use in value.uses)
        if isinstance(user, ReturnOp) and isinstance(function := user.parent_op(), FuncOp)
    }


def _symbol_uses(op: Operation) -> Iterator[tuple[Operation, str]]:
    """Each symbol that the op names, with each module that may hold it."""
    for name in symbols_used(op):
        table: Operation | None = op
        while table is not None and (table := symbol_table_around(table)) is not None:
            yield table, name


def _require_no_callers(retyped: Sequence[SSAValue]) -> None:
    """A call restates its callee's type, and lies beyond the pattern's reach."""
    for function in _returns_of(retyped).values():
        is_called = cached_census(_symbol_uses, function)[
            function.parent_op(), symbol_name(function)
        ]
        require(not is_called, "it would change the type that a caller expects")


def _update_function_types(values: Sequence[SSAValue]) -> None:
    for terminator, function in _returns_of(values).items():
        function.function_type = FunctionType.from_lists(
            function.function_type.inputs.data, terminator.operand_types
        )


def _new_ops(staged: Stage, values: Sequence[SSAValue]) -> list[Operation]:
    """The ops to insert, in a valid order: those that the values need, and those with effects."""
    owners = producers(values)
    roots = [op for op in staged.ops if op in owners or not is_side_effect_free(op)] + owners
    return ops_behind(roots, lambda op: op.parent is None)


def _check_inputs(root: Operation, ops: Sequence[Operation], values: Sequence[SSAValue]) -> None:
    operands = [operand for op in ops for operand in op.operands]
    if any(value.owner is root for value in (*values, *operands)):
        raise BadReplacement("uses the result that it replaces")
    for value in operands:
        if value not in root.operands and not _is_defined_before(value, root):
            raise BadReplacement(_too_late(value, "the op that it replaces"))
    for value, old in zip(values, root.results, strict=True):
        if value not in root.operands and not _is_defined_before(value, root):
            for user in (use.operation for use in old.uses):
                if not _is_defined_before(value, user):
                    raise BadReplacement(_too_late(value, f"its user '{op_name(user)}'"))
    # A variable changes as the program runs, so only the root's own reads may stay.
    moved = [*values, *(operand for operand in operands if operand not in root.operands)]
    require(
        not any(is_variable(value) and value.owner.parent is not None for value in moved),
        "it would read a variable at another point of the program",
    )
    moves_state = any(map(touches_state, ops)) and is_pure(root)
    require(not moves_state, "it would move an op that has state")


def _is_defined_before(value: SSAValue, op: Operation) -> bool:
    """A value that is not in the program yet will be. The verifier judges branching regions."""
    block = block_of(value)
    if block is None or (block.parent and block.parent.first_block is not block.parent.last_block):
        return True
    if (user := block.find_ancestor_op_in_block(op)) is None:
        return False
    return not isinstance(value, OpResult) or comes_before(value.op, user)


def _too_late(value: SSAValue, place: str) -> str:
    return f"uses {describe_value(value)}, which does not dominate {place}"


def _check_types(
    staged: Stage, ops: Sequence[Operation], values: Sequence[SSAValue], types: Sequence[Attribute]
) -> dict[OpResult, Attribute]:
    """The new values that adopt another type than they were built with."""
    settled: dict[SSAValue, Attribute] = {}
    adopting: dict[OpResult, Attribute] = {}
    for value, type in zip(values, types, strict=True):
        if isinstance(value, OpResult) and value not in settled and _can_adopt(staged, value, type):
            if value.type != type:
                adopting[value] = type
        elif (own_type := settled.get(value, value.type)) != type:
            raise BadReplacement(f"replaces a value of type {type} with one of type {own_type}")
        settled[value] = type
    for op in ops:
        if op in staged.untyped and not any(result in settled for result in op.results):
            raise BadReplacement(f"must give result_type= for '{op_name(op)}'")
    return adopting


def _can_adopt(staged: Stage, value: OpResult, type: Attribute) -> bool:
    if value.op.parent is not None or not isinstance(value.op, TensorOp):
        return False
    if isinstance(value.op, SelfBuildingOp):
        return value.op.can_give(type)
    is_same_wrapper = is_shaped(type) and value.type.name == type.name
    if not (is_same_wrapper or (is_tensor(value.type) and is_tensor(type))):
        return False
    own, wanted = element_of(value), element_of(type)
    fits = value.op in staged.untyped or own in (wanted, storage_of(wanted))
    return fits and compatible(shape_of(value), shape_of(type))
