"""What --verify-numerics expects of a function whose inputs and outputs have new element types."""

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects.core import AffineQuantizedType, Array, element_of
from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.evaluation.real_values import from_real, to_real
from edgeir.dialects.tfl import interface
from edgeir.passes.numerics.correspondence import Call, Correspondence, Original, Trial
from edgeir.passes.tfl.editing.conversions import inside_input, inside_output

_NEAR_A_STEP = 0.2
"""Kernels round twice, so a number that is further from a step may go either way."""


class SameRealNumbers(Correspondence):
    """Both functions give the same real numbers for the same inputs, rounded to the new types."""

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        function, types = original.function, changed.function_type
        pairs = [
            list(map(_matching_inputs, trial.inputs, function.args, map(element_of, types.inputs)))
            for trial in original.trials
        ]
        trials = original.trace([[old for old, _ in inputs] for inputs in pairs])
        returned = list(zip(interface.io_values(function, "outputs"), types.outputs, strict=True))
        return [
            Call(
                [new for _, new in inputs],
                [_output(trial, value, element_of(type)) for value, type in returned],
            )
            for inputs, trial in zip(pairs, trials, strict=True)
        ]


def _matching_inputs(example: Array, argument: SSAValue, new: Attribute) -> tuple[Array, Array]:
    """An old and a new input, near the example, that are the same inside the model."""
    old, inside = element_of(argument), element_of(inside_input(argument)[0])
    if old == new:
        return example, example
    real = to_real(_convert(_convert(example, old, inside), inside, new), new)
    if isinstance(inside, AffineQuantizedType):
        steps = real / inside.scales[0]
        real = np.where(np.abs(steps - np.round(steps)) < _NEAR_A_STEP, real, 0)
    wanted = from_real(real, inside)
    old_input = _convert(wanted, inside, old)
    if not np.allclose(_convert(old_input, old, inside), wanted, rtol=1e-6, atol=0):
        raise error("the old type of an input cannot hold the numbers of the new one")
    return old_input, from_real(real, new)


def _output(trial: Trial, value: SSAValue, new: Attribute) -> Array:
    source = value if element_of(value) == new else inside_output(value)
    return _convert(trial.values[source], element_of(source), new)


def _convert(array: Array, old: Attribute, new: Attribute) -> Array:
    return array if old == new else from_real(to_real(array, old), new)
