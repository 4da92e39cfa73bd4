"""Kernels that keep the elements of a tensor, and change its shape or their order."""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tfl.kernels.constants import zero_of
from edgeir.dialects.tfl.kernels.padding import padded
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized


def _reshaping(op: tfl.ReshapeOp | tfl.SqueezeOp | tfl.ExpandDimsOp) -> Execute:
    shape = result_shape(op)
    return lambda x, *_: x.reshape(shape)


@kernel
@specialized("shape")
def reshape(op: tfl.ReshapeOp) -> Execute:
    return _reshaping(op)


@kernel
@specialized()
def squeeze(op: tfl.SqueezeOp) -> Execute:
    return _reshaping(op)


@kernel
@specialized("dim")
def expand_dims(op: tfl.ExpandDimsOp) -> Execute:
    return _reshaping(op)


@kernel
@specialized("perm")
def transpose(op: tfl.TransposeOp) -> Execute:
    permutation = op.permutation
    return lambda x, _: x.transpose(permutation)


@kernel
@specialized("axis")
def reverse(op: tfl.ReverseV2Op) -> Execute:
    axes = op.reversed_axes
    return lambda x, _: np.flip(x, axes) if axes else x


@kernel
@specialized("seq_lengths")
def reverse_sequence(op: tfl.ReverseSequenceOp) -> Execute:
    axes = op.option("batch_dim"), op.option("seq_dim")

    def execute(x: Array, lengths: Array) -> Array:
        sequences = np.moveaxis(x, axes, (0, 1))
        batch, steps = np.ogrid[: sequences.shape[0], : sequences.shape[1]]
        if (lengths > steps.size).any():
            raise ValueError(f"a length of {lengths.max()} exceeds the {steps.size} steps")
        ends = lengths[:, np.newaxis]
        sources = np.where(steps < ends, ends - 1 - steps, steps)
        return np.moveaxis(sequences[batch, sources], (0, 1), axes)

    return execute


@kernel
@specialized()
def space_to_depth(op: tfl.SpaceToDepthOp) -> Execute:
    shape, block = result_shape(op), op.option("block_size")
    batch, height, width, _ = shape
    return lambda x: (
        x.reshape(batch, height, block, width, block, x.shape[3]).swapaxes(2, 3).reshape(shape)
    )


@kernel
@specialized()
def depth_to_space(op: tfl.DepthToSpaceOp) -> Execute:
    shape, block = result_shape(op), op.option("block_size")
    return lambda x: x.reshape(*x.shape[:3], block, block, shape[3]).swapaxes(2, 3).reshape(shape)


def _block_axes(count: int) -> tuple[range, range]:
    """Where the axes within a block lie: each after its spatial axis, or all before the batch."""
    return range(2, 2 * count + 1, 2), range(count)


@kernel
@specialized("block_shape", "paddings")
def space_to_batch(op: tfl.SpaceToBatchNdOp) -> Execute:
    shape, zero = result_shape(op), zero_of(op.output)

    def execute(x: Array, blocks: Array, paddings: Array) -> Array:
        count = len(blocks)
        spatial, rest = shape[1 : count + 1], shape[count + 1 :]
        x = padded(x, [(0, 0), *paddings.tolist(), *[(0, 0)] * len(rest)], zero)
        x = x.reshape(len(x), *np.column_stack([spatial, blocks]).flat, *rest)
        return np.moveaxis(x, *_block_axes(count)).reshape(shape)

    return execute


@kernel
@specialized("block_shape", "crops")
def batch_to_space(op: tfl.BatchToSpaceNdOp) -> Execute:
    shape = result_shape(op)

    def execute(x: Array, blocks: Array, crops: Array) -> Array:
        count = len(blocks)
        spatial, rest = x.shape[1 : count + 1], x.shape[count + 1 :]
        in_space, in_batch = _block_axes(count)
        x = np.moveaxis(x.reshape(*blocks, shape[0], *spatial, *rest), in_batch, in_space)
        x = x.reshape(shape[0], *(blocks * spatial), *rest)
        starts = crops[:, 0]
        return x[:, *map(slice, starts, starts + shape[1 : count + 1])]

    return execute
