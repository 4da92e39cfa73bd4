"""The ops that treat each element alone."""

from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def

from edgeir.dialects.core.constraints import BOOL, I32, POSITIVE_I32, TENSOR, one_of
from edgeir.dialects.core.shapes import format_shape
from edgeir.dialects.ethosu.base import BYTES, INTEGERS, NARROW, check, check_storage, storage_name
from edgeir.dialects.ethosu.compute import BrickOp, Storages
from edgeir.dialects.ethosu.feature_maps import NHWC, FeatureShape
from edgeir.dialects.ethosu.properties import LAYOUT, SCALE, integers
from edgeir.dialects.ethosu.scale_bias import MULTIPLIERS, SHIFTS

_RESCALE = integers(
    "a multiplier of 32 bits and a shift of 6",
    lambda pair: len(pair) == 2 and pair[0] in MULTIPLIERS and pair[1] in SHIFTS,
)
_BINARY_STORAGES: dict[str, Storages] = {
    "ADD": (INTEGERS, INTEGERS),
    "SUB": (INTEGERS, INTEGERS),
    "MUL": (INTEGERS, INTEGERS),
    "MIN": (BYTES, None),
    "MAX": (BYTES, None),
    "SHL": (("i32",), None),
    "SHR": (("i32",), (*BYTES, "i32")),
}
_UNARY_STORAGES: dict[str, Storages] = {"ABS": (NARROW, None), "CLZ": (("i32",), None)}


@irdl_op_definition
class BinaryElementwiseOp(BrickOp):
    """`ifm op ifm2`, or with `reversed_operands` `ifm2 op ifm`. Only `ifm2` is broadcast.

    `rescale` is a multiplier and a shift that take the place of the three scales.
    """

    name = "ethosu.binary_elementwise"
    INPUTS: ClassVar[tuple[str, ...]] = ("ifm", "ifm2")

    ifm = operand_def(TENSOR)
    ifm2 = operand_def(TENSOR)

    operator_type = one_of(*_BINARY_STORAGES).required()
    ifm2_scale = SCALE.implied(1)
    ifm2_zero_point = I32.implied(0)
    ifm2_layout = LAYOUT.implied(NHWC)
    ifm2_channels = POSITIVE_I32.optional()
    reversed_operands = BOOL.implied(False)
    rescale = _RESCALE.optional()

    def storages(self) -> Storages:
        return _BINARY_STORAGES[self.operator_type.data]

    def output_shape(self) -> FeatureShape:
        large, small = self.input_shape("ifm"), self.input_shape("ifm2")
        check(
            all(size in (1, full) for size, full in zip(small, large, strict=True)),
            f"can broadcast only 'ifm2', but has {format_shape(large)} and {format_shape(small)}",
        )
        return large

    def verify_(self) -> None:
        check_storage(self.ifm2, "'ifm2'", [storage_name(self.ifm)])
        super().verify_()
        if (operator := self.operator_type.data) not in ("ADD", "SUB", "MUL"):
            scales = {self.option(f"{name}_scale") for name in (*self.INPUTS, "ofm")}
            check(len(scales) == 1 and self.rescale is None, f"cannot rescale in {operator}")


@irdl_op_definition
class UnaryElementwiseOp(BrickOp):
    """The absolute value, or the count of leading zero bits."""

    name = "ethosu.unary_elementwise"

    operator_type = one_of(*_UNARY_STORAGES).required()

    def storages(self) -> Storages:
        return _UNARY_STORAGES[self.operator_type.data]

    def output_shape(self) -> FeatureShape:
        return self.input_shape()
