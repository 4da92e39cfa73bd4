"""Telling a wrong result from one that is rounded in another way.

Kernels round quantised numbers differently, by a step, and later ops widen the difference. So the
bound is measured for each graph: the interpreter runs it with such steps put in on purpose.
"""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.quant import power_of_two
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.targets.kernel import type_name

_FLOAT_SHARE = 1e-4
_RUNS = 8
_MARGIN = 2
"""So few runs do not find the worst case."""
LAYERS = (
    *(tfl.Conv2DOp, tfl.DepthwiseConv2DOp, tfl.TransposeConvOp),
    *(tfl.FullyConnectedOp, tfl.BatchMatMulOp),
)
_OTHER_ARITHMETIC = (tfl.MeanOp, tfl.SumOp, tfl.AveragePool2DOp, tfl.SoftmaxOp)


def difference(output_sets, expected_sets, spread=None):
    """How outputs differ beyond a float's rounding and their `spread`; None if they do not."""
    for outputs, expected in zip(output_sets, expected_sets, strict=True):
        for index, (got, right) in enumerate(zip(outputs, expected, strict=True)):
            if (got.dtype, got.shape) != (right.dtype, right.shape):
                return f"output {index} is {got.dtype}{got.shape}, not {right.dtype}{right.shape}"
            allowed = _MARGIN * spread[index] if spread else 0
            if right.dtype.kind == "f":
                # At least 1, as a small result may be the difference of two large ones.
                allowed += _FLOAT_SHARE * np.abs(right[np.isfinite(right)]).max(initial=1)
            if not (distance := _distance(got, right)) <= allowed:
                return f"output {index} is off by {distance:.4g}, above {allowed:.4g}"
    return None


def _distance(got, right):
    """LiteRT's own kernels disagree where a result is not finite."""
    return np.abs(got.astype(np.float64) - right)[np.isfinite(right)].max(initial=0)


def rounding_spread(module, input_sets, steps):
    """How far each output moves if each op that rounds is off by up to `steps`."""
    function, rng = entry_function(module), np.random.default_rng(0)
    draws = [lambda shape: steps, lambda shape: -steps]
    draws += [lambda shape: rng.choice([-steps, steps], shape)] * _RUNS
    distances = []
    for inputs in input_sets:
        exact = Evaluator().run(function, *inputs)
        for draw in draws:
            distances.append([*map(_distance, _OffByStep(draw).run(function, *inputs), exact)])
    return np.max(distances, axis=0).tolist()


class _OffByStep(Evaluator):
    def __init__(self, draw):
        super().__init__()
        self._draw = draw

    def configure(self, op):
        execute = super().configure(op)
        if not (is_elementwise(op) or isinstance(op, LAYERS + _OTHER_ARITHMETIC)):
            return execute
        if _is_quantized(op.results[0]):
            return lambda *operands: self._moved(execute(*operands))
        if isinstance(op, LAYERS) and any(map(_is_quantized, op.operands)):
            at = 2 if isinstance(op, tfl.TransposeConvOp) else 0
            return lambda *xs: execute(*xs[:at], self._moved(xs[at]), *xs[at + 1 :])
        return execute

    def _moved(self, x):
        if x.dtype.kind == "f":  # A hybrid kernel quantises its input to 8 bits.
            return (x + self._draw(x.shape) * np.abs(x).max() / 255).astype(x.dtype)
        limits, moved = np.iinfo(x.dtype), x.astype(np.int64) + self._draw(x.shape)
        return np.asarray(np.clip(moved, limits.min, limits.max)).astype(x.dtype)


def has_two_kernels(op):
    """Whether it is a 16-bit curve that LiteRT's optimised kernel computes without the table."""
    exponents = {tfl.TanhOp: (-12, -11), tfl.LogisticOp: (-12,)}.get(type(op))
    if not exponents or type_name(element := element_of(op.input)) != "qi16":
        return False
    return power_of_two(element.scales[0]) in exponents


def _is_quantized(value):
    return isinstance(element_of(value), QuantizedType)
