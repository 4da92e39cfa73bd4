"""What other tools need of TOSA, beyond what MLIR's verifier asks for."""

from functools import partial

import numpy as np
from xdsl.dialects.builtin import ModuleOp, i1
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import BlockArgument, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tosa
from edgeir.dialects.core import constant_array, element_of
from edgeir.dialects.core.bookkeeping import meaningful_attributes, set_tensor_metadata
from edgeir.dialects.core.graph import ops_behind, producers
from edgeir.dialects.core.text.elements_printer import MAX_LISTED
from edgeir.passes.rewrite.rewriter import building_before


def make_portable(module: ModuleOp) -> None:
    _isolate_regions(module)
    _name_each_result(module)
    _store_booleans_as_bytes(module)
    _drop_bookkeeping(module)


def _is_outside(parent: Operation, op: Operation) -> bool:
    return not parent.is_ancestor(op)


def _isolate_regions(root: Operation) -> None:
    """Give each region its own copy of the constants that `cse` has it share with its parent."""
    for op in [op for op in root.walk() if isinstance(op, tosa.IfOp | tosa.WhileOp)]:
        for region in op.regions:
            inside, values = list(region.walk()), dict[SSAValue, SSAValue]()
            used = producers(value for inner in inside for value in inner.operands)
            outside = ops_behind(used, partial(_is_outside, op))
            copies = [each.clone(values) for each in outside]
            Rewriter.insert_op(copies, InsertPoint.at_start(region.block))
            for inner in inside:
                inner.operands = [values.get(value, value) for value in inner.operands]


def _name_each_result(root: Operation) -> None:
    """TOSA's file format has one name for a tensor, so none may be two of a graph's ports."""
    for end in [op for op in root.walk() if isinstance(op, ReturnOp | tosa.YieldOp)]:
        for index, value in enumerate(end.operands):
            if isinstance(value, BlockArgument) or value in end.operands[:index]:
                with building_before(end):
                    end.operands[index] = tosa.identity(value)


def _store_booleans_as_bytes(root: Operation) -> None:
    """MLIR 22 packs hexadecimal booleans into bits, which later versions cannot read."""
    for op in [op for op in root.walk() if isinstance(op, tosa.ConstOp)]:
        array = constant_array(op.output) if element_of(op.output) == i1 else None
        if array is not None and array.size > MAX_LISTED:
            with building_before(op):
                booleans = tosa.cast(tosa.const(array.astype(np.int8)), result_type=i1)
            Rewriter.replace_op(op, [], [booleans])


def _drop_bookkeeping(module: ModuleOp) -> None:
    """Only the names of functions, inputs and outputs mean anything outside a model file."""
    module.attributes.clear()
    for op in module.walk():
        op.attributes = meaningful_attributes(op)
        if isinstance(op, FuncOp) and op.body.blocks:
            for argument in op.args:
                set_tensor_metadata(argument, {})
