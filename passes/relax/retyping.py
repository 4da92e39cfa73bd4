"""Changing the struct info of values that are already in a function."""

from collections.abc import Iterable, Mapping

from xdsl.dialects import func
from xdsl.dialects.builtin import FunctionType, ModuleOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core.symbols import find_callee
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.calls import CallOp
from edgeir.dialects.relax.ops.structure import TupleGetItemOp
from edgeir.dialects.relax.properties import STRING, ValueAttr
from edgeir.dialects.relax.relations import substituted
from edgeir.dialects.relax.struct_info import ANY, symbols_of, tuple_type
from edgeir.dialects.relax.symbolic import Dim, Expr, substitute, symbols_in
from edgeir.passes.rewrite.rewriter import place_like, retyped


def is_relax_function(op: Operation | None) -> bool:
    """Whether it is a function of one block, whose inputs and outputs all have struct info."""
    if not isinstance(op, func.FuncOp) or len(op.body.blocks) != 1:
        return False
    return all(map(ANY.accepts, (*op.function_type.inputs, *op.function_type.outputs)))


def relax_functions(module: ModuleOp) -> list[func.FuncOp]:
    return [op for op in module.ops if isinstance(op, func.FuncOp) and is_relax_function(op)]


def set_type(value: SSAValue, type: Attribute) -> bool:
    """Put a value of this type in the place of another, unless it has the type already."""
    if type == value.type:
        return False
    retyped(value, type)
    return True


def substitute_in(op: Operation, values: Mapping[str, Dim]) -> bool:
    """Replace symbols in the op's result types and properties, and tell whether there were any."""

    def replaced(data: object) -> object:
        if isinstance(data, tuple):
            return tuple(map(replaced, data))
        return substitute(data, values) if isinstance(data, Expr) else data

    before = op.result_types, op.properties.copy()
    for result in op.results:
        set_type(result, substituted(result.type, values))
    if isinstance(op, RelaxOp):
        for name in _symbolic_properties(op):
            op.properties[name] = ValueAttr(replaced(op.option(name)))
    return before != (op.result_types, op.properties)


def symbols_stated_by(op: Operation) -> set[str]:
    """The symbols that `substitute_in` can replace."""

    def dims(data: object) -> list[Dim]:
        if isinstance(data, tuple):
            return [dim for item in data for dim in dims(item)]
        return [data] if isinstance(data, Expr) else []

    options = tuple(map(op.option, _symbolic_properties(op))) if isinstance(op, RelaxOp) else ()
    return symbols_of(*op.result_types) | symbols_in(*dims(options))


def _symbolic_properties(op: RelaxOp) -> list[str]:
    specs = op.property_specs().items()
    return [name for name, spec in specs if spec.constr.is_symbolic and name in op.properties]


def update_signature(function: func.FuncOp) -> bool:
    """Restate the types of the arguments and of what is returned, and tell whether any is new."""
    block, old = function.body.block, function.function_type
    returned = block.last_op.operand_types if block.last_op else ()
    function.function_type = FunctionType.from_lists(block.arg_types, returned)
    return function.function_type != old


def update_calls(ops: Iterable[Operation]) -> list[Operation]:
    """Turn each `func.call` that no longer repeats its callee's signature into a `relax.call`.

    It gives the new ops.
    """
    new_ops: list[Operation] = []
    for call in ops:
        if isinstance(call, func.CallOp) and (callee := find_callee(call, call.callee)):
            stated = FunctionType.from_lists(call.operand_types, call.result_types)
            is_relax = all(map(ANY.accepts, (*stated.inputs, *stated.outputs)))
            if is_relax and callee.function_type != stated:
                new_ops += _use_relax_call(call)
    return new_ops


def _use_relax_call(old: func.CallOp) -> list[Operation]:
    types = old.result_types
    type: Attribute = types[0] if len(types) == 1 else tuple_type(types)
    callee = STRING.encode(old.callee.root_reference.data)
    call = CallOp.create(operands=old.operands, result_types=[type], properties={"callee": callee})
    values: list[SSAValue] = [call.result]
    ops: list[Operation] = [call]
    if len(types) != 1:
        items = [TupleGetItemOp.assemble(values, {"index": i}, None) for i in range(len(types))]
        values, ops = [item.result for item in items], [call, *items]
    for op in ops:
        place_like(op, old)
    Rewriter.insert_op(ops, InsertPoint.before(old))
    Rewriter.replace_op(old, [], values)
    return ops
