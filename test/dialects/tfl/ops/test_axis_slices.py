"""The decoded form of slices, against NumPy's indexing."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32
from xdsl.ir import Block

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type


def argument(*shape):
    return Block(arg_types=[tensor_type(f32, shape)]).args[0]


@pytest.mark.parametrize(
    ("vectors", "masks", "index", "result_axes"),
    [
        (([1], [-1], [1]), {}, np.s_[1:-1], [0, 1, 2]),
        (
            ([0, -2], [0, 0], [1, 1]),
            {"ellipsis_mask": 1, "shrink_axis_mask": 2},
            np.s_[..., -2],
            [0, 1, None],
        ),
        (
            ([0, 9], [0, 0], [1, -2]),
            {"new_axis_mask": 1, "end_mask": 2},
            np.s_[None, 9::-2],
            [1, 2, 3],
        ),
        (([1], [2], [1]), {"offset": True}, np.s_[1:3], [0, 1, 2]),
    ],
)
def test_positions_are_those_that_numpy_takes(vectors, masks, index, result_axes):
    x = np.arange(4 * 3 * 5).reshape(4, 3, 5)
    axes = tfl.strided_slice(argument(*x.shape), *vectors, **masks).owner.axis_slices
    assert (
        x[np.ix_(*(axis.positions for axis in axes))].ravel().tolist() == x[index].ravel().tolist()
    )
    assert [axis.result_axis for axis in axes] == result_axes


def test_vectors_may_be_known_in_part():
    op = tfl.slice(argument(None, 4, 4), [0, 0, 1], [-1, 4, 2]).owner
    axes = op.decode((None, 4, 4), [(0, None, 1), (-1, 4, 2)])
    assert [axis.is_whole for axis in axes] == [True, False, False]
    assert [axis.positions for axis in axes] == [None, None, range(1, 3)]
