"""Ops that change the spatial sizes of an image: by sampling, or by moving blocks elsewhere."""

from abc import ABC

from xdsl.ir import SSAValue
from xdsl.irdl import operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import BOOL, INDICES, POSITIVE_I32, TENSOR
from edgeir.dialects.core.interfaces import AxisMap, axes_in_order
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import Dim, Dims, Shape, product, total, with_rank
from edgeir.dialects.tfl.ops import rules


class ResizeOp(rules.MovementOp, ABC):
    """An op that samples an NHWC tensor at a new height and width."""

    input = operand_def(TENSOR)
    size = operand_def(INDICES)
    align_corners = BOOL.default(False)
    half_pixel_centers = BOOL.default(False)

    def infer_shape(self) -> Shape:
        batch, _, _, channels = with_rank(self.input, 4, "input")
        return (batch, *rules.fixed_size_vector(self.size, "size", 2, lowest=1), channels)

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))


@lazy_op_definition
class ResizeBilinearOp(ResizeOp):
    """Resizes by interpolating between the four nearest pixels."""

    name = "tfl.resize_bilinear"

    def infer_shape(self) -> Shape:
        if self.option("align_corners") and self.option("half_pixel_centers"):
            raise VerifyException("cannot have both 'align_corners' and 'half_pixel_centers'")
        return super().infer_shape()


@lazy_op_definition
class ResizeNearestNeighborOp(ResizeOp):
    """Resizes by taking the nearest pixel."""

    name = "tfl.resize_nearest_neighbor"


class DepthBlockOp(rules.MovementOp, ABC):
    """An op that trades square blocks of pixels for channels, in an NHWC tensor."""

    input = operand_def(TENSOR)
    block_size = POSITIVE_I32.required()

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))


@lazy_op_definition
class SpaceToDepthOp(DepthBlockOp):
    """Moves each block of pixels into the channels of one pixel."""

    name = "tfl.space_to_depth"

    def infer_shape(self) -> Shape:
        batch, height, width, channels = with_rank(self.input, 4, "input")
        block = self.option("block_size")
        return (
            batch,
            rules.quotient(height, block, "the height of 'input'"),
            rules.quotient(width, block, "the width of 'input'"),
            product([channels, block, block]),
        )


@lazy_op_definition
class DepthToSpaceOp(DepthBlockOp):
    """Spreads the channels of each pixel over a block of pixels."""

    name = "tfl.depth_to_space"

    def infer_shape(self) -> Shape:
        batch, height, width, channels = with_rank(self.input, 4, "input")
        block = self.option("block_size")
        return (
            batch,
            product([height, block]),
            product([width, block]),
            rules.quotient(channels, block * block, "the number of channels in 'input'"),
        )


@lazy_op_definition
class SpaceToBatchNdOp(rules.MovementOp):
    """Pads the spatial axes, then moves each position within a block to a batch of its own."""

    name = "tfl.space_to_batch_nd"

    input = operand_def(TENSOR)
    block_shape = operand_def(INDICES)
    paddings = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        shape, blocks = _blocked(self.input, self.block_shape)
        added = rules.pad_totals(self.paddings, "paddings", None if blocks is None else len(blocks))
        if shape is None or blocks is None or added is None:
            return None if shape is None else (None,) * len(shape)
        sizes = [
            rules.quotient(total([size, pad]), block, "each padded size of 'input'")
            for size, pad, block in zip(shape[1:], added, blocks, strict=False)
        ]
        return (product([shape[0], *blocks]), *sizes, *shape[len(blocks) + 1 :])

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))


@lazy_op_definition
class BatchToSpaceNdOp(rules.MovementOp):
    """Interleaves batches into blocks of the spatial axes, then crops those."""

    name = "tfl.batch_to_space_nd"

    input = operand_def(TENSOR)
    block_shape = operand_def(INDICES)
    crops = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        shape, blocks = _blocked(self.input, self.block_shape)
        cropped = rules.pad_totals(self.crops, "crops", None if blocks is None else len(blocks))
        if shape is None or blocks is None or cropped is None:
            return None if shape is None else (None,) * len(shape)
        sizes = [
            _cropped(product([size, block]), pad)
            for size, pad, block in zip(shape[1:], cropped, blocks, strict=False)
        ]
        batch = rules.quotient(shape[0], product(blocks), "the batch size of 'input'")
        return (batch, *sizes, *shape[len(blocks) + 1 :])

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))


def _blocked(input: SSAValue, block_shape: SSAValue) -> tuple[Shape, Dims | None]:
    """The input's shape, and a block size for each of the axes that follow its batch."""
    blocks = rules.size_vector(block_shape, "block_shape", lowest=1)
    return rules.with_min_rank(input, len(blocks or ()) + 1, "input"), blocks


def _cropped(size: Dim, pad: Dim) -> Dim:
    if size is None or pad is None:
        return None
    if pad > size:
        raise VerifyException(f"crops {pad} elements from an axis of size {size}")
    return size - pad
