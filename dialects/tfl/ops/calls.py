"""What ops that hand tensors to a function or a region have in common."""

from abc import ABC
from collections.abc import Iterable, Sequence
from typing import ClassVar

from xdsl.dialects.builtin import SymbolRefAttr, i1
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import Shape, TensorOp, element_of, shape_of, storage_of
from edgeir.dialects.core.constraints import Constraint, Property
from edgeir.dialects.core.ops import OPEN_ELEMENT, InferredElement
from edgeir.dialects.core.shapes import is_tensor, join_shapes, product, tensor_type
from edgeir.dialects.core.symbols import find_callee, symbol_table_around
from edgeir.dialects.tfl.ops.base import TflOp
from edgeir.dialects.tfl.tf_type import HandleType

SYMBOL: Property[SymbolRefAttr] = Property(
    "a function's @name",
    lambda attr: isinstance(attr, SymbolRefAttr) and not attr.nested_references,
    "str",
    SymbolRefAttr,
    lambda attr: attr.root_reference.data,
)
CONDITION = Constraint[Attribute](
    "a tensor of one i1",
    lambda type: (
        is_tensor(type) and element_of(type) == i1 and product(shape_of(type) or ()) in (1, None)
    ),
)


class HandsOver(TensorOp, ABC):
    """An op that runs functions or regions. They, and no rule, give its result types."""

    HAS_BUILDER: ClassVar[bool] = False
    KERNELS: ClassVar[str] = TflOp.KERNELS

    def infer_shapes(self) -> Sequence[Shape] | None:
        return None

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT


def _stored_as(type: Attribute) -> object:
    element = element_of(type)
    return element.name if isinstance(element, HandleType) else storage_of(element)


def verify_handover(
    given: Sequence[Attribute], source: str, taken: Sequence[Attribute], target: str
) -> None:
    """Check counts and element types. The runtime resizes tensors as it hands them over."""
    if len(given) != len(taken):
        raise VerifyException(
            f"needs as many {source} as {target}, but there are {len(given)} and {len(taken)}"
        )
    for index, (a, b) in enumerate(zip(given, taken, strict=True)):
        if _stored_as(a) != _stored_as(b):
            raise VerifyException(
                f"needs the same element types in {source} and {target}, "
                f"but #{index} has {element_of(a)} and {element_of(b)}"
            )


def verify_call(op: Operation, callee: str, arguments: Sequence[Attribute]) -> None:
    """Check that `callee` is a function that takes `arguments` and gives the op's results."""
    if symbol_table_around(op) is None:
        return  # It is still being built.
    if (function := find_callee(op, callee)) is None:
        raise VerifyException(f"refers to @{callee}, which is not a function")
    type = function.function_type
    verify_handover(arguments, "inputs", type.inputs.data, f"arguments of @{callee}")
    verify_handover(
        type.outputs.data, f"results of @{callee}", op.result_types, "results of the op"
    )


def either(first: Iterable[Attribute], second: Iterable[Attribute]) -> list[Attribute]:
    """The types of values that come from one list or the other: what both agree on."""
    pairs = zip(first, second, strict=False)
    return [tensor_type(element_of(a), join_shapes(shape_of(a), shape_of(b))) for a, b in pairs]
