"""Rewrites that change a model's results or its size, and so are no part of `tfl-optimize`."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
from xdsl.dialects.builtin import ModuleOp, TensorType, f16, f32, i32
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Tolerance, element_of, is_constant, storage_of
from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.dialects.core.evaluation.input_sets import ORDINARY_SETS
from edgeir.dialects.core.locations import renamed, tensor_name
from edgeir.dialects.core.symbols import public_functions
from edgeir.dialects.tfl.ops.opaque import OpaqueOp
from edgeir.passes import PassContext, PatternPass, constant, pattern, producer, require
from edgeir.passes.manager.base import top_level
from edgeir.passes.numerics.correspondence import Call, Correspondence, Original
from edgeir.passes.rewrite.matching import in_place_of

_NOTICEABLE = Tolerance(relative=0.05, steps=1)


@dataclass(frozen=True)
class RoundedWeights(Correspondence):
    """What --verify-numerics expects of a function whose weights have been rounded to float16.

    A network can amplify rounding without bound. So the hard check is against the original with the
    same weights rounded, and a large move of the outputs is only a warning.
    """

    places: Collection[int]
    """The positions of the rounded constants, in a walk of the original module."""
    _rounded: dict[Operation, set[Operation]] = field(default_factory=dict, init=False)
    """The constants themselves, in each copy of that module. All its functions share them."""

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        function = original.function
        if (module := top_level(function)) not in self._rounded:
            ops = enumerate(module.walk())
            self._rounded[module] = {op for place, op in ops if place in self.places}
        evaluator = _RoundingEvaluator(self._rounded[module])
        calls = [Call(t.inputs, evaluator.run(function, *t.inputs)) for t in original.trials]
        for index, type in enumerate(function.function_type.outputs):
            moves = (
                compare(trial.outputs[index], call.outputs[index], element_of(type), _NOTICEABLE)
                for trial, call in zip(original.trials[:ORDINARY_SETS], calls, strict=False)
            )
            if move := next((move for move in moves if not move.within_tolerance), None):
                subject = f"result #{index} of @{function.sym_name.data}"
                message = f"float16 weights move {subject} by over {_NOTICEABLE.relative:.0%}"
                warn(f"{message}: {move}", changed)
        return calls


class _RoundingEvaluator(Evaluator):
    def __init__(self, rounded: Collection[Operation]) -> None:
        super().__init__()
        self._rounded = rounded

    def configure(self, op: Operation) -> Execute:
        execute = super().configure(op)
        if op not in self._rounded:
            return execute
        weights = np.asarray(execute()).astype(np.float16).astype(np.float32)
        return lambda: weights


@pattern
def drop_quantize_pair(op: tfl.DequantizeOp) -> SSAValue:
    """dequantize(quantize(x))  =>  x"""
    return in_place_of(op, producer(op.input, tfl.QuantizeOp).input)


@pattern
def drop_fake_quant(op: tfl.FakeQuantOp) -> SSAValue:
    """fake_quant(x)  =>  x"""
    return in_place_of(op, op.input)


@pattern
def merge_quantizes(outer: tfl.QuantizeOp) -> SSAValue:
    """quantize(quantize(x))  =>  quantize(x)"""
    source = producer(outer.input, tfl.QuantizeOp).input
    first, middle, last = (storage_of(element_of(v)) for v in (source, outer.input, outer.output))
    has_kernel = first == middle or (first == f32 and last != i32)
    require(has_kernel, "LiteRT may lack a kernel from the first type to the last")
    return tfl.quantize(source, result_type=outer.output.type)


class DropQuantizePairs(PatternPass):
    """Drops rounding to a quantised type that the next op undoes or repeats. Results change.

    Values are no longer rounded or clamped on the way, so `tfl-optimize` does not do this.
    """

    name = "tfl-drop-quantize-pairs"
    patterns = (drop_quantize_pair, drop_fake_quant, merge_quantizes)


@pattern
def unpack_float16(op: tfl.DequantizeOp) -> Array:
    """dequantize(float16 constant)  =>  float32 constant"""
    require((element_of(op.input), element_of(op.output)) == (f16, f32), "it is not from float16")
    return constant(op.input).astype(np.float32)


class UnpackFloat16(PatternPass):
    """Stores float16 weights as float32, which opens them to fusions. The file doubles in size.

    Results stay. Quantised and sparse weights stay packed; `fold-constants{allow-growth}` unpacks
    those too.
    """

    name = "tfl-unpack-float16"
    patterns = (unpack_float16,)


def _is_float32(op: Operation) -> bool:
    """A dialect with tensor types of its own, such as relax, takes no `tfl.dequantize`."""
    tensors = (result for result in op.results if isinstance(result.type, TensorType))
    return any(is_constant(tensor) and element_of(tensor) == f32 for tensor in tensors)


@pattern
def pack_float16(op: Operation, options: "PackFloat16") -> SSAValue:
    """float32 constant  =>  dequantize(float16 constant)"""
    require(_is_float32(op), "it is no float32 constant")
    (value,) = op.results
    weights = constant(value)
    require(weights.size >= options.min_elements, "it has fewer elements than min-elements")
    users = (use.operation for use in value.uses)
    is_exact = any(isinstance(user, tfl.CastOp | OpaqueOp) for user in users)
    require(not is_exact, "a cast or a custom op uses it, and may need its exact values")
    with np.errstate(over="ignore"):
        packed = weights.astype(np.float16)
    is_finite = np.isfinite(weights)
    require(np.isfinite(packed[is_finite]).all(), "it overflows float16")
    largest = np.abs(weights[is_finite]).max(initial=0)
    require(not 0 < largest < np.finfo(np.float16).tiny, "all of it underflows float16")
    stored = tfl.const(packed)
    if (name := tensor_name(value)) and isinstance(stored.owner, Operation):
        stored.owner.location = renamed(op.location, [f"{name}_float16"])
    return tfl.dequantize(stored, result_type=f32)


@dataclass(frozen=True)
class PackFloat16(PatternPass):
    """Stores float32 weights as float16, which halves the file. Results change a little.

    Weights that float16 cannot hold stay. `--verify-numerics` warns if an output moves by 5%.
    """

    name = "tfl-pack-float16"
    patterns = (pack_float16,)

    min_elements: int = 64
    """Smaller constants stay, as the op that unpacks one takes more room than it saves."""

    def run(self, op: Operation, shared: PassContext) -> None:
        module = top_level(op)
        weights = {place: old for place, old in enumerate(module.walk()) if _is_float32(old)}
        shared.tolerate(Tolerance(relative=2**-11))  # half a unit in float16's last place
        super().run(op, shared)
        packed = {place for place, old in weights.items() if old.parent is None}
        if packed and isinstance(module, ModuleOp):
            rounded = RoundedWeights(packed)
            for function in public_functions(module):
                shared.expect(function, rounded)
