"""The ops that compute nothing: they make, take apart, check or move values."""

from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import irdl_op_definition, operand_def, prop_def, traits_def, var_operand_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import ConstantLike, Pure
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import Array, dtype_of, element_of, shape_of, static_shape
from edgeir.dialects.core.builder import data_array
from edgeir.dialects.core.constants import AnyElementsAttr, elements_type, from_array, is_elements
from edgeir.dialects.core.constraints import Constraint
from edgeir.dialects.core.ops import Materializer
from edgeir.dialects.core.staging import stage
from edgeir.dialects.relax.dtypes import DTYPES, ELEMENTS
from edgeir.dialects.relax.info import PrimInfo, ShapeInfo, TensorInfo
from edgeir.dialects.relax.ops.base import Operator, RelaxOp
from edgeir.dialects.relax.properties import DIMS, DTYPE, INT, SCALAR, VDEVICE
from edgeir.dialects.relax.struct_info import (
    ANY,
    TENSOR,
    TUPLE,
    TensorStructInfo,
    TupleStructInfo,
    info_of,
    merged,
    placed,
    tensor_type,
    tuple_type,
)

_ELEMENTS = Constraint[AnyElementsAttr](
    "a constant tensor with a relax dtype",
    lambda attr: is_elements(attr) and element_of(elements_type(attr)) in DTYPES,
)


def _type_of_elements(value: AnyElementsAttr) -> Attribute:
    type = elements_type(value)
    return tensor_type(static_shape(shape_of(type)), DTYPES[element_of(type)])


@irdl_op_definition
class ConstantOp(RelaxOp):
    """A constant tensor. Its type may place it on a device."""

    name = "relax.constant"
    HAS_BUILDER: ClassVar[bool] = False

    value = prop_def(_ELEMENTS)
    traits = traits_def(Pure(), ConstantLike())

    @classmethod
    def from_array(cls, array: Array) -> Self:
        if array.dtype.name not in ELEMENTS:
            raise VerifyException(f"'{cls.name}' op cannot hold elements of type {array.dtype}")
        value = from_array(array)
        return cls.create(result_types=[_type_of_elements(value)], properties={"value": value})

    def infer_type(self) -> Attribute:
        return _type_of_elements(self.value)

    def checked_result(self, stated: Attribute, inferred: Attribute) -> Attribute:
        if not TENSOR.accepts(stated) or info_of(stated) != info_of(inferred):
            raise VerifyException(f"result must be {inferred}, but is {stated}")
        return stated

    def print(self, printer: Printer) -> None:
        printer.print_op_attributes(self.attributes)
        printer.print_string(" ")
        printer.print_attribute(self.value)
        if not _ELEMENTS.accepts(self.value) or self.result.type != self.infer_type():
            printer.print_string(" -> ")
            printer.print_attribute(self.result.type)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        attributes = parser.parse_optional_attr_dict()
        start, value = parser.pos, parser.parse_attribute()
        if not (is_elements(value) and _ELEMENTS.accepts(value)):
            parser.raise_error("expected a constant such as 'dense<1.0> : tensor<2xf32>'", start)
        is_stated = parser.parse_optional_punctuation("->")
        type = parser.parse_type() if is_stated else _type_of_elements(value)
        return cls.create(result_types=[type], properties={"value": value}, attributes=attributes)


RelaxOp.MATERIALIZER = Materializer(lambda array, _: ConstantOp.from_array(array))


def const(value: ArrayLike, dtype: str | None = None) -> SSAValue:
    """A constant tensor. An array keeps its dtype; Python's numbers become 32 bits wide."""
    if dtype is not None:
        value = np.asarray(value).astype(dtype_of(ELEMENTS[dtype]))
    is_typed = isinstance(value, (np.ndarray, np.generic))
    array = np.asarray(value) if is_typed else data_array(value, None)
    return stage(ConstantOp.from_array(array)).result


@irdl_op_definition
class ShapeOp(Operator):
    """A shape expression."""

    name = "relax.shape"

    values = DIMS.required()

    def infer(self) -> ShapeInfo:
        return ShapeInfo(self.option("values"))


@irdl_op_definition
class ShapeOfOp(Operator):
    """The shape of a tensor."""

    name = "relax.shape_of"

    x = operand_def(TENSOR)

    def infer(self, x: TensorInfo) -> ShapeInfo:
        return ShapeInfo(x.shape)


@irdl_op_definition
class PrimValueOp(Operator):
    """A scalar that is no tensor; by default an `int64` or a `float64`."""

    name = "relax.prim_value"

    value = SCALAR.required()
    dtype = DTYPE.optional()

    def infer(self) -> PrimInfo:
        usual = "float64" if isinstance(self.option("value"), float) else "int64"
        return PrimInfo(self.option("dtype") or usual)


@irdl_op_definition
class TupleOp(RelaxOp):
    """A tuple of values."""

    name = "relax.tuple"

    fields = var_operand_def(ANY)
    traits = traits_def(Pure())

    def infer_type(self) -> Attribute:
        return tuple_type(self.operand_types)


@irdl_op_definition
class TupleGetItemOp(RelaxOp):
    """One field of a tuple."""

    name = "relax.tuple_get_item"

    tuple_value = operand_def(TUPLE)
    index = INT.required()
    traits = traits_def(Pure())

    def infer_type(self) -> Attribute:
        type, index = self.tuple_value.type, self.option("index")
        assert isinstance(type, TupleStructInfo)
        if not 0 <= index < len(type.fields):
            raise VerifyException(f"has index {index}, outside [0, {len(type.fields)})")
        field: Attribute = type.fields[index]
        return field


@irdl_op_definition
class ToVdeviceOp(RelaxOp):
    """A copy of a tensor on a device."""

    name = "relax.to_vdevice"

    data = operand_def(TENSOR)
    dst_vdevice = VDEVICE.required()
    traits = traits_def(Pure())

    def infer_type(self) -> Attribute:
        return placed(info_of(self.data), self.option("dst_vdevice"))


@irdl_op_definition
class MatchCastOp(RelaxOp):
    """Checks at run time that a value has the result's type, and binds the symbols that are new.

    Both are effects: the op stays even if nothing uses its result.
    """

    name = "relax.match_cast"
    HAS_BUILDER: ClassVar[bool] = False

    value = operand_def(ANY)

    def infer_type(self) -> Attribute:
        return self.value.type

    def can_give(self, type: Attribute) -> bool:
        return type == self.result.type  # another type would be another check

    def checked_result(self, stated: Attribute, inferred: Attribute) -> Attribute:
        if not ANY.accepts(stated) or not merged(stated, inferred):
            raise VerifyException(f"can never succeed: {inferred} is not {stated}")
        return stated


def match_cast(value: SSAValue, struct_info: Attribute) -> SSAValue:
    """The value under a type that is checked at run time. A tensor stays on its device."""
    return MatchCastOp.assemble([value], {}, _on_devices_of(value.type, struct_info)).result


def _on_devices_of(source: Attribute, type: Attribute) -> Attribute:
    """The type, with the source's device for each tensor that names none."""
    if isinstance(type, TupleStructInfo) and isinstance(source, TupleStructInfo):
        if len(type.fields) == len(source.fields):
            return tuple_type(map(_on_devices_of, source.fields, type.fields))
    elif isinstance(type, TensorStructInfo) and isinstance(source, TensorStructInfo):
        return placed(type.info, type.vdevice or source.vdevice)
    return type
