"""Lowering constants, shapes, tuples and casts."""

from collections.abc import Iterator, Sequence

from xdsl.dialects.builtin import TupleType
from xdsl.dialects.func import CallOp
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import element_of
from edgeir.dialects.core.staging import stage
from edgeir.dialects.relax.struct_info import OBJECT
from edgeir.passes import constant, require
from edgeir.passes.relax.to_tfl.lowering import as_type, converted, fields_of, lowering, packed
from edgeir.passes.relax.to_tfl.sizes import computed, scalar_property
from edgeir.passes.tfl.build import vector


@lowering
def lower_constant(op: relax.ConstantOp) -> SSAValue:
    """constant  =>  pseudo_const"""
    return tfl.const(constant(op.result))


@lowering
def lower_shape(op: relax.ShapeOp) -> SSAValue:
    """shape([2 * n, 3])  =>  concatenation(mul(n, 2), [3]), with n read from a tensor's shape"""
    return vector([computed(dim, op) for dim in op.option("values")])


@lowering
def lower_shape_of(op: relax.ShapeOfOp) -> SSAValue:
    """shape_of(x)  =>  shape(x)"""
    return tfl.shape(op.x)


@lowering
def lower_prim_value(op: relax.PrimValueOp) -> SSAValue:
    """prim_value(v)  =>  a tensor of rank 0"""
    return scalar_property(op, "value", element_of(converted(op.result.type)))


@lowering
def lower_tuple(op: relax.TupleOp) -> Sequence[SSAValue]:
    """tuple(a, b)  =>  a, b"""
    return op.operands


@lowering
def lower_tuple_get_item(op: relax.TupleGetItemOp) -> SSAValue:
    """tuple_get_item(tuple(a, b), 1)  =>  b"""
    field: SSAValue = fields_of(op.tuple_value)[op.option("index")]
    return field


@lowering
def lower_restatement(op: relax.MatchCastOp | relax.ToVdeviceOp) -> SSAValue:
    """match_cast(x), to_vdevice(x)  =>  x, since TFLite has neither checks nor devices"""
    types = op.operands[0].type, op.result.type
    require(OBJECT not in types, "TFLite has no values of unknown kind")
    return op.operands[0]


@lowering
def lower_call(op: relax.CallOp) -> SSAValue:
    """call(f, x)  =>  func.call(f, x), with the fields of tuples one by one"""

    def leaves(values: Sequence[SSAValue]) -> Iterator[SSAValue]:
        for value in values:
            yield from leaves(fields_of(value)) if isinstance(value.type, TupleType) else [value]

    def gathered(type: Attribute) -> SSAValue:
        if isinstance(type, TupleType):
            return packed([*map(gathered, type.types)], type)
        return as_type(next(results), type)

    signature = op.function.function_type
    operands = [*map(as_type, leaves(op.operands), signature.inputs)]
    results = iter(stage(CallOp(op.option("callee"), operands, signature.outputs.data)).results)
    return gathered(converted(op.result.type))


PATTERNS = (
    lower_constant,
    lower_shape,
    lower_shape_of,
    lower_prim_value,
    lower_tuple,
    lower_tuple_get_item,
    lower_restatement,
    lower_call,
)
