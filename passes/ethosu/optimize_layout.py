"""Keeping the tensors between compute ops in bricks."""

from dataclasses import dataclass
from typing import Literal

from xdsl.ir import Operation, Use

from edgeir.dialects import ethosu
from edgeir.dialects.core.constraints import I32
from edgeir.dialects.core.shapes import element_of, tensor_type
from edgeir.dialects.ethosu.base import storage_name
from edgeir.dialects.ethosu.compute import BrickOp
from edgeir.dialects.ethosu.feature_maps import BRICKS, NHWC
from edgeir.dialects.ethosu.properties import LAYOUT
from edgeir.passes import Pass, PassContext

Accelerator = Literal[
    "ethos-u55-32",
    "ethos-u55-64",
    "ethos-u55-128",
    "ethos-u55-256",
    "ethos-u65-256",
    "ethos-u65-512",
]
DEFAULT_ACCELERATOR: Accelerator = "ethos-u55-128"


@dataclass(frozen=True)
class OptimizeLayout(Pass):
    """Stores a tensor as NHCWB16 if its producer and all its users can handle bricks.

    It decides once for each tensor, and a return is a user that cannot. It inserts no ops.
    """

    name = "ethosu-optimize-layout"

    accelerator: Accelerator = DEFAULT_ACCELERATOR
    """The NPU, as Vela names it. Ethos-U65-512 cannot sum over channels that are in bricks."""

    def run(self, op: Operation, shared: PassContext) -> None:
        for source in list(op.walk()):
            if not isinstance(source, BrickOp) or source.option("ofm_layout") != NHWC:
                continue
            if obstacle := obstacle_to_bricks(source, self.accelerator):
                shared.remark("missed", f"the result stays in NHWC: {obstacle}", source)
            else:
                _store_as_bricks(source)
                shared.count("tensors in bricks")


def obstacle_to_bricks(source: BrickOp, accelerator: Accelerator) -> str | None:
    """Why an op's result has to stay in NHWC, if it has to."""
    if not source.ofm.uses:
        return "nothing uses it"
    return next(filter(None, (_obstacle(use, accelerator) for use in source.ofm.uses)), None)


def _obstacle(use: Use, accelerator: Accelerator) -> str | None:
    user = use.operation
    if not isinstance(user, BrickOp) or use.index >= len(user.INPUTS):
        return f"'{user.name}' cannot read it as bricks"
    if isinstance(user, ethosu.PoolingOp) and user.is_sum:
        if storage_name(user.ifm) == "i32":
            return "a sum cannot read bricks of i32"
        if accelerator == "ethos-u65-512":
            return f"a sum cannot read bricks on {accelerator}"
    return None


def _store_as_bricks(source: BrickOp) -> None:
    shape = source.output_shape()
    for use in source.ofm.uses:
        user = use.operation
        assert isinstance(user, BrickOp)
        name = user.INPUTS[use.index]
        user.properties[f"{name}_layout"] = LAYOUT.encode(BRICKS)
        user.properties[f"{name}_channels"] = I32.encode(shape.channels)
    source.properties["ofm_layout"] = LAYOUT.encode(BRICKS)
    source.retype(0, tensor_type(element_of(source.ofm), shape.stored_as(BRICKS)))
