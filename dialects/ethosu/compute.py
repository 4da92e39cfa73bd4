"""What the ops that compute share, and the simplest of them."""

from abc import ABC, abstractmethod
from typing import ClassVar

from xdsl.ir import SSAValue
from xdsl.irdl import irdl_op_definition, operand_def, opt_operand_def, result_def

from edgeir.dialects.core.constraints import I32, POSITIVE_I32, TENSOR, one_of
from edgeir.dialects.core.elements import storage_of
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import Dims, Shape, element_of, format_shape, shape_of
from edgeir.dialects.ethosu.base import (
    BYTES,
    NARROW,
    EthosUOp,
    check,
    check_storage,
    dims_of,
    storage_name,
)
from edgeir.dialects.ethosu.dma import PadOp
from edgeir.dialects.ethosu.feature_maps import NHWC, FeatureShape, check_storable
from edgeir.dialects.ethosu.properties import LAYOUT, SCALE

Storages = tuple[tuple[str, ...], tuple[str, ...] | None]
"""What an op's inputs may hold, and what its result may. None stands for the same as they do."""

_MAX_SIZE = 65_536
_TABLE_SHAPE = (256,)


class ComputeOp(EthosUOp, ABC):
    """One command: it reads feature maps, computes, rescales, activates, and writes one.

    The properties of a feature map start with its name: `ifm`, `ifm2` or `ofm`.
    """

    INPUTS: ClassVar[tuple[str, ...]] = ("ifm",)
    """The names of the operands that are feature maps. They come first."""

    ifm = operand_def(TENSOR)
    lut = opt_operand_def(TENSOR)
    ofm = result_def(TENSOR)

    ifm_scale = SCALE.implied(1)
    ifm_zero_point = I32.implied(0)
    ofm_scale = SCALE.implied(1)
    ofm_zero_point = I32.implied(0)
    activation = one_of("NONE", "CLIP", "TANH", "SIGMOID", "LUT").implied("NONE")
    rounding_mode = one_of("TFL", "TRUNCATE", "NATURAL").implied("TFL")

    @property
    def inputs(self) -> dict[str, SSAValue]:
        return dict(zip(self.INPUTS, self.operands, strict=False))

    def storages(self) -> Storages:
        return BYTES, None

    def infer_element(self) -> InferredElement:
        inputs, results = self.storages()
        check_storage(self.ifm, "'ifm'", inputs)
        storage = storage_of(element_of(self.ifm))
        return InferredElement(storage, Certainty.USUAL if results else Certainty.FIXED)

    def verify_(self) -> None:
        super().verify_()
        if results := self.storages()[1]:
            check_storage(self.ofm, "'ofm'", results)
        for name, value in (self.inputs | {"ofm": self.ofm}).items():
            check_storable(self.option(f"{name}_zero_point"), f"{name}_zero_point", value)
        self._verify_activation()

    def _verify_activation(self) -> None:
        activation = self.option("activation")
        check(
            (activation == "LUT") == (self.lut is not None),
            "needs a table exactly when its activation is LUT",
        )
        if activation in ("TANH", "SIGMOID"):
            check_storage(self.ofm, f"the result of {activation}", NARROW)
        if self.lut is not None:
            check_storage(self.ofm, "the result of a table", BYTES)
            check_storage(self.lut, "'lut'", [storage_name(self.ofm)])
            shape = shape_of(self.lut)
            check(
                shape == _TABLE_SHAPE,
                f"needs a table of the shape {list(_TABLE_SHAPE)}, but has {format_shape(shape)}",
            )


class BrickOp(ComputeOp, ABC):
    """A compute op that can read and write bricks."""

    ifm_layout = LAYOUT.implied(NHWC)
    ifm_channels = POSITIVE_I32.optional()
    ofm_layout = LAYOUT.implied(NHWC)
    clip_min = I32.implied(0)
    clip_max = I32.implied(0)

    def input_shape(self, name: str = "ifm") -> FeatureShape:
        layout, channels = self.option(f"{name}_layout"), self.option(f"{name}_channels")
        return FeatureShape.of(self.inputs[name], f"'{name}'", layout, channels)

    @abstractmethod
    def output_shape(self) -> FeatureShape: ...

    def infer_shape(self) -> Shape:
        for name, value in self.inputs.items():
            if not isinstance(value.owner, PadOp):  # the limit is on what lies in memory
                _check_sizes(self.input_shape(name), name)
        _check_sizes(shape := self.output_shape(), "ofm")
        return shape.stored_as(self.option("ofm_layout"))

    def verify_(self) -> None:
        super().verify_()
        if self.option("activation") == "CLIP":
            low, high = self.option("clip_min"), self.option("clip_max")
            check_storable(low, "clip_min", self.ofm)
            check_storable(high, "clip_max", self.ofm)
            check(low <= high, f"clips to the empty range from {low} to {high}")


@irdl_op_definition
class IdentityOp(ComputeOp):
    """Copies up to four axes, so that a view is written out or a table is applied."""

    name = "ethosu.identity"

    def infer_shape(self) -> Shape:
        dims = dims_of(self.ifm, "'ifm'")
        check(len(dims) <= 4, f"needs a rank of at most 4, but has {len(dims)}")
        check(self.option("activation") != "CLIP", "cannot clip")
        _check_sizes(dims, "ifm")
        return dims


def _check_sizes(dims: Dims, name: str) -> None:
    check(
        all(size is None or size <= _MAX_SIZE for size in dims),
        f"needs sizes of at most {_MAX_SIZE}, but '{name}' has {format_shape(dims)}",
    )
