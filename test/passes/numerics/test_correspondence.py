"""Edits to an interface are checked: the right one passes in silence, and a wrong one is caught."""

from dataclasses import dataclass

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes import Pass, Pipeline, run_pipeline
from edgeir.passes.numerics.check import NumericCheck, NumericDifference
from edgeir.passes.numerics.correspondence import Batched, Incomparable, SameValues
from support.ir import function

ROW = tensor_type(f32, [1, 4])


def check(module, *edits, **options):
    """The warnings of passes that each run one function of a `FuncOp` and a `PassContext`."""
    pipeline = Pipeline()
    for edit in edits:

        @dataclass(frozen=True)
        class Edit(Pass):
            name = edit.__name__
            anchor = "func.func"
            run = staticmethod(edit)

        pipeline.add(Edit())
    with collect_diagnostics() as said:
        run_pipeline(module, pipeline, instrumentations=[NumericCheck(**options)])
    return [warning.message for warning in said]


def become(op, body, *types):
    new = function(body, *types).body.block.first_op
    op.body.erase_block(op.body.block, safe_erase=False)
    new.body.move_blocks(op.body)
    op.update_function_type()


def tail(body):
    def cuts(op, shared):
        first, *_, end = op.body.block.ops
        shared.expect(op, SameValues(first.results, tuple(end.operands)))
        become(op, body, ROW)

    return cuts


def spoils(op, shared):
    become(op, tfl.neg, *op.function_type.inputs)


def test_an_intermediate_value_feeds_the_new_function():
    assert check(function(lambda x: tfl.tanh(tfl.abs(x)), ROW), tail(tfl.tanh)) == []
    with pytest.raises(NumericDifference, match="pass 'cuts' changes the result"):
        check(function(lambda x: tfl.tanh(tfl.abs(x)), ROW), tail(tfl.logistic))


def test_an_op_without_a_kernel_that_is_cut_off_leaves_no_gap():
    def model(x):
        return tfl.tanh(tfl.custom([x], custom_code="Mine", result_type=[ROW])[0])

    assert check(function(model, ROW), tail(tfl.tanh)) == []
    with pytest.raises(NumericDifference):
        check(function(model, ROW), tail(tfl.logistic))


def test_a_misstated_shape_is_no_fault_of_the_pass():
    module = function(lambda x: tfl.tanh(tfl.abs(x, result_type=ROW)), tensor_type(f32, [None, 4]))
    (warning,) = check(module, tail(tfl.tanh))
    assert "a new input is a tensor<1x4xf32>, but had the shape [2, 4]" in warning


def batch(size, body):
    def batches(op, shared):
        shared.expect(op, Batched(size, [0, None], [0]))
        become(op, body, tensor_type(f32, [size, 4]), ROW)

    return batches


@pytest.mark.parametrize(("old", "new"), [(1, 4), (2, 3), (4, 1)])
def test_a_batch_is_compared_with_single_runs(old, new):
    assert check(function(tfl.sub, tensor_type(f32, [old, 4]), ROW), batch(new, tfl.sub)) == []


def test_samples_that_change_places_are_caught():
    with pytest.raises(NumericDifference):
        check(
            function(tfl.sub, ROW, ROW),
            batch(4, lambda x, y: tfl.sub(tfl.gather(x, [3, 1, 2, 0], axis=0), y)),
        )


def test_an_interface_other_than_the_stated_one_is_caught():
    def forgets(op, shared):
        shared.expect(op, Batched(4, [0], [0]))
        become(op, tfl.abs, ROW)

    with pytest.raises(NumericDifference, match="lacks the interface"):
        check(function(tfl.abs, ROW), forgets)


def gives_up(op, shared):
    shared.expect(op, Incomparable("the sizes differ"))
    become(op, tfl.abs, tensor_type(f32, [7]))


def test_the_user_is_told_when_nothing_is_compared():
    said = check(function(tfl.abs, ROW), gives_up)
    assert said == ["numerics of @main are not checked: the sizes differ"]


@pytest.mark.parametrize("edit", [gives_up, tail(tfl.tanh)])
def test_later_passes_are_still_checked(edit):
    module = function(lambda x: tfl.tanh(tfl.abs(x)), ROW)
    with pytest.raises(NumericDifference, match="pass 'spoils'"):
        check(module, edit, spoils, inputs=lambda _: [np.ones((1, 4), np.float32)])


def test_a_stated_tolerance_holds_for_one_pass():
    def scales(factor, tolerance=None):
        def rounds(op, shared):
            if tolerance:
                shared.tolerate(Tolerance(relative=tolerance))
            become(op, lambda x: tfl.mul(x, factor), ROW)

        return rounds

    assert check(function(lambda x: x, ROW), scales(1.005, 0.01)) == []
    for edits in [scales(1.05, 0.01)], [scales(1.005, 0.01), scales(1.0)]:
        with pytest.raises(NumericDifference):
            check(function(lambda x: x, ROW), *edits)
