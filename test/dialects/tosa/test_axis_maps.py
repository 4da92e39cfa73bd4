"""What each op states about its axes is true of its kernel."""

import numpy as np
import pytest
from xdsl.ir import BlockArgument

from edgeir.dialects import tosa
from edgeir.dialects.core import Elementwise, TensorOp, constant_array
from edgeir.dialects.core.evaluation import evaluate_op
from edgeir.dialects.core.interfaces import axis_map_of
from edgeir.dialects.core.ops import specialize
from support.tosa_cases import CASES, Uses, runnable_combinations

KINDS = {name: getattr(tosa, name).op_type for name in CASES}
MAPPED = [
    name
    for name, kind in KINDS.items()
    if kind.has_trait(Elementwise) or kind.axis_map is not TensorOp.axis_map
]


def examples(name):
    uses = Uses(name)
    for _ in range(6):
        uses.add(name, uses.pick(*runnable_combinations(name)))
    for op in (result.op for result in uses.results):
        arrays = [
            uses.inputs[each.index] if isinstance(each, BlockArgument) else constant_array(each)
            for each in op.operands
        ]
        yield op, arrays, evaluate_op(op, arrays)[0]


def assert_close(actual, expected):
    rounding = 8 * np.finfo(actual.dtype).eps if actual.dtype.kind == "f" else 0
    np.testing.assert_allclose(actual, expected, rounding, 16 * rounding)


@pytest.mark.parametrize("name", MAPPED)
def test_positions_along_a_parallel_axis_are_independent(name):
    checked = 0
    for op, arrays, result in examples(name):
        for axis in axis_map_of(op).axes:
            if axis.is_parallel and (size := result.shape[axis.result]) > 1:
                picks, picked = [size - 1, *range(1, size)], list(arrays)
                for index, own in axis.operands.items():
                    if arrays[index].shape[own] == size:
                        picked[index] = arrays[index].take(picks, own)
                assert_close(evaluate_op(op, picked)[0], result.take(picks, axis.result))
                checked += 1
    assert checked


@pytest.mark.parametrize("name", MAPPED)
def test_a_permutable_op_works_with_its_axes_reversed(name):
    for op, arrays, result in examples(name):
        if (axes := axis_map_of(op)).is_permutable:
            properties = dict(op.properties)
            if axes.axis_property:
                mirrored = len(axes.axes) - 1 - op.option("axis")
                properties["axis"] = type(properties["axis"])(mirrored, 32)
            turned = [a.T if i in axes.operand_axes else a for i, a in enumerate(arrays)]
            moved = specialize(op, op.operands, properties)
            assert_close(evaluate_op(moved, turned)[0], result.T)
