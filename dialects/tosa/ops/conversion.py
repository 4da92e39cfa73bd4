"""The ops that change the type of elements."""

from typing import ClassVar

from xdsl.dialects.builtin import i32
from xdsl.irdl import irdl_op_definition, operand_def, result_def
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
from edgeir.dialects.core.ops import OPEN_ELEMENT, Certainty, InferredElement
from edgeir.dialects.core.shapes import merge_dim, with_rank
from edgeir.dialects.tosa import syntax
from edgeir.dialects.tosa.constraints import MULTIPLIERS, ROUNDING_MODE, SHIFTS, scalar_like
from edgeir.dialects.tosa.ops.base import signless, verify_zero_points
from edgeir.dialects.tosa.ops.unary import ActivationOp, ParameterizedOp


@irdl_op_definition
class CastOp(ActivationOp):
    """A float rounds to even and saturates; an integer wraps. It needs `result_type=`."""

    name = "tosa.cast"

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT


@irdl_op_definition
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

    def print(self, printer: Printer) -> None:
        syntax.print_op(self, printer, order=list)  # xDSL keeps the order of the text

    def infer_property(self, name: str) -> bool:
        if name == "scale32":
            return element_of(self.multiplier) == i32
        return shape_of(self.multiplier) != (1,)

    def infer_shape(self) -> Shape:
        shape, channels = shape_of(self.input), 1
        if self.option("per_channel"):
            if shape == ():
                raise VerifyException("needs an 'input' with channels for 'per_channel'")
            channels = shape[-1] if shape else None
        for name in ("multiplier", "shift"):
            (count,) = with_rank(getattr(self, name), 1, name)
            merge_dim(count, channels, f"the size of '{name}' and the number of scales")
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
