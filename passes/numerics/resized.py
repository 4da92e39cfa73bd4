"""How a function whose inputs have other sizes corresponds to the original."""

from dataclasses import dataclass

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from edgeir.dialects.core import Array, DiagnosticError, Dims, element_of, shape_of
from edgeir.dialects.core.diagnostics import error, op_error, warn
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.dialects.core.evaluation.input_sets import ORDINARY_SETS
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.evaluation.ranges import likely_greatest
from edgeir.dialects.core.shapes import compatible, format_shape
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.numerics.correspondence import Batched, Call, Correspondence, Original, Trial
from edgeir.passes.numerics.rounding import Outcome, is_rounding


def check_batch(original: FuncOp, changed: FuncOp, batched: Batched, old_size: int) -> str | None:
    """Refuse a batch in which a sample lacks its own results. Returns why that cannot be told."""
    try:
        drawn = zip(random_inputs(original, default_sizes=True), batched.input_axes, strict=True)
        # A dynamic input may have another default than the batch that the others state.
        inputs = [x if a is None else x.take(range(old_size), a, mode="wrap") for x, a in drawn]
        (call,) = batched.calls(Original(original, [Trial(inputs, [], {})], seed=0), changed)
    except DiagnosticError as failure:
        return failure.diagnostics[0].message
    after = Outcome(changed, [call.inputs], Evaluator().run(changed, *call.inputs))
    if not is_rounding(Outcome(None, [], call.outputs), after, Tolerance()):
        raise op_error(
            original, "would not give each sample of a batch the results that it has alone"
        )
    return None


@dataclass(frozen=True)
class CommonSizes(Correspondence):
    """Both versions are run on inputs of sizes that both take."""

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        for old, new in zip(original.function.args, changed.args, strict=True):
            if not compatible(shape_of(old), shape_of(new)):
                shape = format_shape(shape_of(new))
                raise error(f"the original cannot take the shape {shape} of input #{new.index}")
        shapes = [shape_of(argument) or () for argument in changed.args]
        return original.run([list(map(_fitted, trial.inputs, shapes)) for trial in original.trials])


def _fitted(array: Array, shape: Dims) -> Array:
    sizes = array.shape if array.ndim == len(shape) else (1,) * len(shape)
    return np.resize(array, [new or old for new, old in zip(shape, sizes, strict=True)])


@dataclass(frozen=True)
class FirstPositions(Correspondence):
    """The results are the start of the original's, where those ignore what the inputs have lost.

    So it is in a causal model, and in one with a mask that hides the rest.
    """

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        arguments, types = original.function.args, changed.function_type
        shapes = [shape_of(type) or () for type in types.inputs]
        whole = [trial.inputs for trial in original.trials[:ORDINARY_SETS]]
        short = [list(map(_start, inputs, shapes)) for inputs in whole]
        if not all(map(compatible, shapes, (x.shape for x in short[0]))):
            raise error("the original cannot take inputs that have grown")
        cut = {i for i, x in enumerate(whole[0]) if x.shape != short[0][i].shape}
        masks = {i for i in cut if _may_be_mask(arguments[i])}

        def results(zeroed: set[int]) -> list[list[Array]]:
            sets = [
                [_padded(short[n][i], x) if i in zeroed else x for i, x in enumerate(inputs)]
                for n, inputs in enumerate(whole)
            ]
            wanted = [shape_of(type) or () for type in types.outputs]
            return [list(map(_start, call.outputs, wanted)) for call in original.run(sets)]

        expected, varied = results(cut), results(masks if masks != cut else set())
        unlike = {
            index
            for pair in zip(expected, varied, strict=True)
            for index, (a, b, type) in enumerate(zip(*pair, types.outputs, strict=True))
            if not compare(a, b, element_of(type)).within_tolerance
        }
        if len(unlike) == len(types.outputs):
            raise error("all its results depend on the positions that are cut off")
        for index in sorted(unlike):
            warn(
                f"result #{index} is not compared: it depends on positions that are cut off",
                changed,
            )
        if unlike:  # These stand for themselves.
            evaluator = Evaluator()
            for inputs, outputs in zip(short, expected, strict=True):
                own = evaluator.run(changed, *inputs)
                outputs[:] = [own[i] if i in unlike else y for i, y in enumerate(outputs)]
        return list(map(Call, short, expected))


def _may_be_mask(argument: SSAValue) -> bool:
    return is_integer(element_of(argument)) and likely_greatest(argument) is None


def _start(array: Array, shape: Dims) -> Array:
    return np.asarray(array[tuple(map(slice, shape))])


def _padded(start: Array, like: Array) -> Array:
    result = np.zeros_like(like)
    result[tuple(map(slice, start.shape))] = start
    return result
