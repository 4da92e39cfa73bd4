"""What all `tosa` ops share, and the checks that several families make."""

from abc import ABC
from collections.abc import Iterable
from typing import ClassVar, Self

from xdsl.ir import Attribute, OpResult, SSAValue
from xdsl.irdl import traits_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import Pure
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    Dims,
    Shape,
    TensorOp,
    constant_array,
    element_of,
    shape_of,
    storage_of,
)
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.constraints import ConstantOperand, constraint_of
from edgeir.dialects.core.ops import InferredElement, Materializer
from edgeir.dialects.tosa import syntax
from edgeir.dialects.tosa.constraints import SHAPE


class TosaOp(TensorOp, ABC):
    """An op that is written `tosa.name %a, %b {property = 1} : (types) -> type`."""

    KERNELS: ClassVar[str] = "edgeir.dialects.tosa.kernels"
    MATERIALIZER: ClassVar[Materializer | None]

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        return syntax.parse_op(cls, parser)

    def print(self, printer: Printer) -> None:
        syntax.print_op(self, printer)

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.operands[0]))

    def ignores(self, name: str) -> bool:
        return name in self.INFERRED and self.option(name) == self.infer_property(name)

    def verify_(self) -> None:
        super().verify_()
        for name, definition in self.get_irdl_definition().operands:
            kind = constraint_of(definition)
            if kind is SHAPE and not isinstance(getattr(self, name), OpResult):
                raise VerifyException(f"needs '{name}' to be a constant")
            if (
                isinstance(kind, ConstantOperand)
                and kind.default is not None
                and isinstance(kind.element, str)
            ):
                same_storage(self, name, kind.element)

    def verify_conformance(self) -> None:
        """Check what TOSA 1.0 asks beyond its `Types`, and MLIR's verifier does not."""


class PureOp(TosaOp, ABC):
    traits = traits_def(Pure())


def signless(element: Attribute) -> str:
    """The name of an element's storage type, without its sign."""
    return str(storage_of(element)).removeprefix("u")


def same_storage(op: TosaOp, *names: str) -> None:
    """Check that these operands or results are stored as one type, whatever their signs."""
    first, *others = (element_of(getattr(op, name)) for name in names)
    for name, element in zip(names[1:], others, strict=True):
        if signless(element) != signless(first):
            raise VerifyException(
                f"needs '{names[0]}' and '{name}' to have one element type, "
                f"but they have {first} and {element}"
            )


def verify_zero_points(op: TosaOp, *names: str) -> None:
    """Only 8-bit integers may have a zero point other than 0."""
    for name in names:
        zero_point = getattr(op, name)
        element, values = element_of(zero_point), constant_array(zero_point)
        if values is not None and values.any() and signless(element) != "i8":
            raise VerifyException(
                f"needs '{name}' to be 0 for {element}, but it is {values.item()}"
            )


def common_rank(values: Iterable[SSAValue]) -> int | None:
    """The rank that these operands must all have; None if none is ranked."""
    ranks = [len(shape) for shape in map(shape_of, values) if shape is not None]
    if len(set(ranks)) > 1:
        raise VerifyException(f"needs all operands of rank {max(ranks)}, but has ranks {ranks}")
    return ranks[0] if ranks else None


def checked_axis(axis: int, shape: Shape) -> int:
    if axis < 0 or (shape is not None and axis >= len(shape)):
        bound = "rank" if shape is None else len(shape)
        raise VerifyException(f"has axis {axis}, outside [0, {bound})")
    return axis


def entries(shape: SSAValue, count: int | None, what: str) -> Dims:
    """The numbers in a `!tosa.shape` that must have `count` of them; None for each if unknown."""
    (length,) = shape_of(shape) or (0,)
    if count not in (None, length):
        raise VerifyException(f"needs '{what}' of length {count}, but it has {length} entries")
    return (constant_ints(shape) or (None,) * (length or 0))[:length]
