"""Ops that stand for tensors that no operator computes.

A variable tensor is a constant op with the attribute `VARIABLE_MARK`.
"""

from __future__ import annotations

from abc import ABC
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import IntegerType, NoneType, UnitAttr
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import (
    operand_def,
    opt_prop_def,
    prop_def,
    result_def,
    traits_def,
)
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.builder import data_array
from edgeir.dialects.core.constants import AnyElementsAttr, elements_type, from_array
from edgeir.dialects.core.constraints import TENSOR, TYPE, Constraint
from edgeir.dialects.core.elements import Array, QuantizedType, dtype_of, storage_of
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.limits import MAX_RANK
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.ops import (
    ELEMENTS,
    OPEN_ELEMENT,
    Certainty,
    ElementsOp,
    InferredElement,
    Materializer,
)
from edgeir.dialects.core.shapes import Shape, element_of, is_tensor, shape_of, tensor_type
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.base import AllocatesResults, PureOp, TflOp
from edgeir.dialects.tfl.ops.sparsity import SparsityParameterAttr

_QUANTIZED = Constraint[Attribute](
    "a quantised tensor",
    lambda type: is_tensor(type) and isinstance(element_of(type), QuantizedType),
)


@kept_with_attribute
def _signless(element: Attribute) -> Attribute:
    storage = storage_of(element)
    return IntegerType(storage.bitwidth) if isinstance(storage, IntegerType) else storage


def _verify_storage(data: AnyElementsAttr, what: str, result: SSAValue) -> None:
    held, wanted = element_of(elements_type(data)), storage_of(element_of(result))
    if _signless(held) != _signless(wanted):
        raise VerifyException(f"holds {held} in '{what}', but its result is stored as {wanted}")


class HasQType(TflOp, ABC):
    """An op whose result type is given, and which repeats it in `qtype`."""

    DERIVED: ClassVar[tuple[str, ...]] = ("qtype",)

    qtype = TYPE.required()

    def __post_init__(self) -> None:
        if self.results:
            self.properties.setdefault("qtype", self.results[0].type)
        super().__post_init__()  # type: ignore[no-untyped-call]

    def retype(self, index: int, type: Attribute) -> SSAValue:
        self.qtype = type
        return super().retype(index, type)

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT

    def verify_(self) -> None:
        super().verify_()
        type = self.results[0].type
        # Google's passes leave the shape in `qtype` stale, and nothing reads it.
        if element_of(self.qtype) != element_of(type):
            raise VerifyException(f"has 'qtype' {self.qtype}, but its result is {type}")


class DenseConstant(ElementsOp, PureOp, ABC):
    """A constant whose elements may be held with another signedness than its result's."""

    traits = traits_def(ConstantLike())

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(elements_type(self.value)), Certainty.USUAL)

    def verify_(self) -> None:
        (result,) = self.results
        # Nearly half of all ops are constants, and their data mostly has the result's very type.
        is_same = elements_type(self.value) is result.type
        if not is_same or len(shape_of(result) or ()) > MAX_RANK:
            super().verify_()
            _verify_storage(self.value, "value", result)


@lazy_op_definition
class ConstOp(DenseConstant):
    """A constant tensor."""

    name = "tfl.pseudo_const"

    output = result_def(TENSOR)


@lazy_op_definition
class QConstOp(HasQType, DenseConstant):
    """A quantised constant tensor. `value` holds its stored numbers, as signless integers."""

    name = "tfl.pseudo_qconst"

    output = result_def(_QUANTIZED)


def constant_op(array: Array, type: Attribute | None = None) -> ConstOp | QConstOp:
    """The op for an array of stored numbers. `type` is the result's tensor or element type."""
    if type is None:
        return ConstOp.from_array(array)
    element = element_of(type)
    types = [type if is_tensor(type) else tensor_type(element, array.shape)]
    if not isinstance(element, QuantizedType):
        return ConstOp.create(result_types=types, properties={"value": from_array(array, element)})
    stored = array.astype(dtype_of(element), copy=False)
    signless = _signless(element)
    if isinstance(signless, IntegerType) and (spare := 8 * stored.itemsize - signless.bitwidth):
        # The top bit of a narrow integer becomes its sign.
        stored = np.asarray(stored.view(dtype_of(signless)) << spare >> spare)
    return QConstOp.create(result_types=types, properties={"value": from_array(stored, signless)})


def const(array: ArrayLike, result_type: Attribute | None = None) -> SSAValue:
    """A constant tensor. For a quantised `result_type`, give the stored integers.

    An array keeps its type. Python's floats and integers become f32 and i32.
    """
    has_type = result_type is not None or isinstance(array, (np.ndarray, np.generic))
    values = np.asarray(array) if has_type else data_array(array, None)
    return stage(constant_op(values, result_type)).output


class SparseConstant(PureOp, ABC):
    """An op that holds its result compressed. `value`, if present, is just zeros."""

    HAS_BUILDER: ClassVar[bool] = False
    IS_SPARSE_CONSTANT: ClassVar[bool] = True

    compressed_data = prop_def(ELEMENTS)
    s_param = prop_def(SparsityParameterAttr)
    value = opt_prop_def(ELEMENTS)

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(elements_type(self.compressed_data)), Certainty.USUAL)

    def verify_(self) -> None:
        super().verify_()
        _verify_storage(self.compressed_data, "compressed_data", self.results[0])
        self.s_param.data.verify_for(shape_of(self.results[0]))


@lazy_op_definition
class SparseConstOp(SparseConstant):
    """A sparse constant tensor."""

    name = "tfl.pseudo_sparse_const"

    output = result_def(TENSOR)


@lazy_op_definition
class SparseQConstOp(HasQType, SparseConstant):
    """A sparse quantised constant tensor."""

    name = "tfl.pseudo_sparse_qconst"

    output = result_def(_QUANTIZED)


@lazy_op_definition
class DensifyOp(PureOp):
    """Expands a sparse constant."""

    name = "tfl.densify"

    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    def infer_shape(self) -> Shape:
        return shape_of(self.input)

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.input))


@lazy_op_definition
class NoValueOp(PureOp):
    """Stands in for an optional operand that is absent."""

    name = "tfl.no_value"
    HAS_BUILDER: ClassVar[bool] = False

    value = prop_def(UnitAttr, UnitAttr())
    output = result_def(Constraint("none", lambda type: isinstance(type, NoneType)))

    @classmethod
    def absent(cls) -> NoValueOp:
        return cls.create(result_types=[NoneType()])

    def infer_element(self) -> InferredElement:
        return InferredElement(NoneType())

    def make_result_type(self, element: Attribute, shape: Shape) -> Attribute:
        return element


TflOp.MATERIALIZER = Materializer(constant_op, NoValueOp.absent)


@lazy_op_definition
class UndefinedOp(TflOp):
    """A tensor that is read, but has neither data nor a producer."""

    name = "tfl.pseudo_undefined"
    HAS_BUILDER: ClassVar[bool] = False

    output = result_def(TENSOR)

    traits = traits_def(AllocatesResults())

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT
