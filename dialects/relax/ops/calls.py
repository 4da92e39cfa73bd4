"""Calls between functions that each have symbols of their own."""

from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects import func
from xdsl.dialects.builtin import FunctionType
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import irdl_op_definition, var_operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.staging import stage
from edgeir.dialects.core.symbols import find_callee
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.properties import STRING
from edgeir.dialects.relax.relations import map_shapes, paired_dims, unify
from edgeir.dialects.relax.struct_info import ANY, merged, tuple_type
from edgeir.dialects.relax.symbolic import substitute, symbols_in


@irdl_op_definition
class CallOp(RelaxOp):
    """Calls a function, whose symbols the arguments bind. Several results come as a tuple."""

    name = "relax.call"
    HAS_BUILDER: ClassVar[bool] = False
    SYMBOL_NAMES: ClassVar[tuple[str, ...]] = ("callee",)

    args = var_operand_def(ANY)
    callee = STRING.required()

    @property
    def function(self) -> FuncOp:
        name = self.option("callee")
        if (function := find_callee(self, name)) is None:
            raise VerifyException(f"calls @{name}, which is no function")
        return function

    def infer_type(self) -> Attribute:
        return _result_type(self.function.function_type, self.operand_types)


def call(function: FuncOp, *args: SSAValue) -> SSAValue:
    """The result of a function, in the caller's symbols."""
    type = _result_type(function.function_type, [arg.type for arg in args])
    callee = STRING.encode(function.sym_name.data)
    op = CallOp.create(operands=args, result_types=[type], properties={"callee": callee})
    return stage(op, verified=True).result


def _result_type(signature: FunctionType, arguments: Sequence[Attribute]) -> Attribute:
    inputs, outputs = signature.inputs.data, signature.outputs.data
    if not all(map(ANY.accepts, (*inputs, *outputs))):
        raise VerifyException(f"needs a callee with relax types, but it has {signature}")
    if len(inputs) != len(arguments):
        raise VerifyException(f"has {len(arguments)} arguments, but needs {len(inputs)}")
    pairs = list(zip(inputs, arguments, strict=True))
    known = unify([dims for pair in pairs for dims in paired_dims(*pair)], {})

    def translated(type: Attribute) -> Attribute:
        """A shape with a symbol that the arguments do not settle keeps only its rank."""
        return map_shapes(
            type,
            lambda dims: (
                tuple(substitute(dim, known) for dim in dims)
                if symbols_in(*dims) <= known.keys()
                else len(dims)
            ),
        )

    for index, (parameter, argument) in enumerate(pairs):
        if not merged(expected := translated(parameter), argument):
            raise VerifyException(f"needs argument #{index} to be {expected}, but it is {argument}")
    return translated(outputs[0] if len(outputs) == 1 else tuple_type(outputs))


def callee_name(op: Operation) -> str | None:
    """The function that either kind of call names; None for any other op."""
    if isinstance(op, func.CallOp):
        return op.callee.root_reference.data
    return op.option("callee") if isinstance(op, CallOp) else None
