"""The ops that change the type of elements."""

from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects.builtin import i32
from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    BOOL,
    TENSOR,
    AxisMap,
    Shape,
    constant_array,
    element_of,
    is_float,
    shape_of,
)
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import OPEN_ELEMENT, Certainty, InferredElement
from edgeir.dialects.core.shapes import with_rank
from edgeir.dialects.tosa import syntax
from edgeir.dialects.tosa.constraints import MULTIPLIERS, ROUNDING_MODE, SHIFTS, i48, scalar_like
from edgeir.dialects.tosa.ops.base import signless, verify_zero_points
from edgeir.dialects.tosa.ops.unary import ActivationOp, ParameterizedOp
from edgeir.dialects.tosa.profiles import (
    FLOAT8S,
    FLOATS,
    INTEGERS,
    Types,
)


def _casts(these: Sequence[str], those: Sequence[str]) -> list[str]:
    """The rows for casts between two groups of types, in both directions."""
    pairs = (pair for a in these for b in those if a != b for pair in ((a, b), (b, a)))
    return [f"{a} -> {b}" for a, b in dict.fromkeys(pairs)]


@lazy_op_definition
class CastOp(ActivationOp):
    """A float rounds to even and saturates; an integer wraps. It needs `result_type=`."""

    name = "tosa.cast"

    traits = traits_def(
        Types(
            *_casts(("i1", *INTEGERS), ("i1", *INTEGERS)),
            *_casts(INTEGERS, FLOATS),
            *_casts(("f32", *FLOAT8S), FLOATS),
        )
    )

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT


@lazy_op_definition
class RescaleOp(ParameterizedOp):
    """((x - input_zp) * multiplier >> shift) + output_zp, rounded and saturated.

    With `per_channel`, there is a multiplier and a shift for each position along the last axis.
    """

    name = "tosa.rescale"
    INFERRED: ClassVar[tuple[str, ...]] = ("per_channel", "scale32")

    input = operand_def(TENSOR)
    multiplier = operand_def(MULTIPLIERS)
    shift = operand_def(SHIFTS)
    input_zp = operand_def(scalar_like("input"))
    output_zp = operand_def(scalar_like("output"))
    input_unsigned = BOOL.default(False)
    output_unsigned = BOOL.default(False)
    per_channel = BOOL.required()
    rounding_mode = ROUNDING_MODE.default("SINGLE_ROUND")
    scale32 = BOOL.required()
    output = result_def(TENSOR)
    traits = traits_def(Types(*(f"{a} -> {b}" for a in (*INTEGERS, "i48") for b in INTEGERS)))

    def __post_init__(self) -> None:
        # xDSL's op prints its properties in the order of the text, which has to state these two.
        keeps_order = self.properties.keys() >= {"input_unsigned", "output_unsigned"}
        super().__post_init__()  # type: ignore[no-untyped-call]
        if not keeps_order:
            self.properties = dict(sorted(self.properties.items()))

    def print(self, printer: Printer) -> None:
        syntax.print_op(self, printer, order=list)

    def infer_property(self, name: str) -> bool:
        if name == "scale32":
            return element_of(self.multiplier) == i32
        return shape_of(self.multiplier) not in ((), (1,))

    def infer_shape(self) -> Shape:
        shape = shape_of(self.input)
        channels: int | None = 1
        if self.option("per_channel"):
            if shape == ():
                raise VerifyException("needs an 'input' with channels for 'per_channel'")
            channels = shape[-1] if shape else None
        for name in ("multiplier", "shift"):
            value = getattr(self, name)
            (count,) = (1,) if shape_of(value) == () else with_rank(value, 1, name)
            if None not in (count, channels) and count != channels:
                raise VerifyException(f"needs '{name}' of length {channels}, but it has {count}")
        return shape

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.output_zp), Certainty.USUAL)

    def axis_map(self) -> AxisMap | None:
        if self.option("per_channel"):
            return AxisMap(axes_in_order(known_rank(self.input) - 1))
        return super().axis_map()

    def verify_(self) -> None:
        super().verify_()
        if is_float(element_of(self.input)) or is_float(element_of(self.output)):
            raise VerifyException("needs integers; 'tosa.cast' converts floats")
        if not self.ignores("scale32"):
            wanted = "i32" if self.option("scale32") else "i16"
            raise VerifyException(f"needs a 'multiplier' of {wanted}, as 'scale32' says")
        for side in ("input", "output"):
            zero_point = getattr(self, f"{side}_zp")
            if not self.option(f"{side}_unsigned") or signless(element_of(zero_point)) != "i16":
                verify_zero_points(self, f"{side}_zp")
            elif (values := constant_array(zero_point)) is not None and values.item() % 32768:
                raise VerifyException(f"needs '{side}_zp' to be 0 or 32768 for unsigned i16")

    def verify_conformance(self) -> None:
        elements = element_of(self.input), element_of(self.output)
        if self.option("scale32") and elements[0] == i48:
            raise VerifyException("cannot have 'scale32' for i48")
        if not self.option("scale32") and self.option("rounding_mode") == "DOUBLE_ROUND":
            raise VerifyException("needs 'scale32' for its 'rounding_mode'")
        unsigned = self.option("input_unsigned") + self.option("output_unsigned")
        if unsigned > (i32 not in elements and i48 not in elements):
            raise VerifyException(
                "can have one of 'input_unsigned' and 'output_unsigned', and only for i8 and i16"
            )
