"""TFLite's functions take and return only tensors, so tuples in their types are flattened."""

from collections.abc import Iterable, Iterator, Sequence

from xdsl.dialects.builtin import FunctionType
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects import relax
from edgeir.dialects.core.staging import stage
from edgeir.dialects.relax.struct_info import TupleStructInfo
from edgeir.passes.analysis import sizes
from edgeir.passes.rewrite.rewriter import building_before


def spread_tuples(root: Operation) -> None:
    for op in list(root.walk()):
        if isinstance(op, FuncOp):
            _spread_signature(op)
        elif isinstance(op, (ReturnOp, CallOp)):
            with building_before(op):
                op.operands = [*_leaves(op.operands)]
            if isinstance(op, CallOp):
                _spread_results(op)


def _spread_signature(function: FuncOp) -> None:
    old = function.function_type
    function.function_type = FunctionType.from_lists(
        _leaf_types(old.inputs), _leaf_types(old.outputs)
    )
    if (block := function.body.first_block) is None or block.first_op is None:
        return
    for argument in block.args:
        if isinstance(argument.type, TupleStructInfo):
            leaves = [block.insert_arg(t, argument.index) for t in _leaf_types([argument.type])]
            with building_before(block.first_op):
                argument.replace_all_uses_with(_gathered(argument.type, iter(leaves)))
            block.erase_arg(argument)


def _spread_results(call: CallOp) -> None:
    if (types := _leaf_types(call.result_types)) == [*call.result_types]:
        return
    with building_before(call):
        leaves = iter(stage(CallOp(call.callee, call.operands, types)).results)
        results = [_gathered(type, leaves) for type in call.result_types]
    Rewriter.replace_op(call, [], results)


def _leaf_types(types: Iterable[Attribute]) -> list[Attribute]:
    return [leaf for type in types for leaf in sizes.leaves(type)]


def _leaves(values: Sequence[SSAValue]) -> Iterator[SSAValue]:
    for value in values:
        if isinstance(value.type, TupleStructInfo):
            yield from _leaves(
                [relax.tuple_get_item(value, i) for i in range(len(value.type.fields))]
            )
        else:
            yield value


def _gathered(type: Attribute, leaves: Iterator[SSAValue]) -> SSAValue:
    if isinstance(type, TupleStructInfo):
        return relax.tuple([_gathered(field, leaves) for field in type.fields])
    return next(leaves)
