"""One-op models of a chosen type and rank, and what the real runtimes make of them."""

from contextlib import suppress
from dataclasses import dataclass

import ml_dtypes
import numpy as np
from xdsl.dialects.builtin import IntegerType

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import StringType, dtype_of, element_for
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.runtimes import Runtime, RuntimeFailure
from support import ir
from support.operator_cases import CASES, Dice, Param, ints, leaves, ones

_DTYPES = {"i1": bool, "bf16": ml_dtypes.bfloat16, "complex<f32>": np.complex64}
TYPES = (
    *("f32", "f16", "bf16", "f64", "complex<f32>", "string"),
    *("i1", "i8", "ui8", "i16", "ui16", "i32", "ui32", "i64", "qi8", "qui8", "qi16"),
)
LAYERS = {
    # The positions of the filter and the bias.
    **dict.fromkeys(["conv_2d", "depthwise_conv_2d", "conv_3d", "fully_connected"], (1, 2)),
    **dict.fromkeys(["transpose_conv", "conv_3d_transpose"], (1, 3)),
    "batch_matmul": (1, None),
}
CONVERSIONS = ("cast", "quantize", "dequantize")
_PREDICATES = ("equal", "not_equal", "less", "less_equal", "greater", "greater_equal")
_COUNTING = ("shape", "rank", "where", "arg_max", "arg_min", "bucketize", "topk_v2", "unique")


def element_named(name, scale=0.25, zero_point=0):
    if name == "string":
        return StringType()
    stored = name.removeprefix("q")
    spelled = stored.replace("i", "int").replace("f", "float")
    if name == "qi4":
        return quantized(IntegerType(4), [scale], [zero_point])
    element = element_for(np.dtype(_DTYPES.get(stored, spelled)))
    return quantized(element, [scale], [zero_point]) if name != stored else element


def _result_element(operator, name):
    """Some kernels prescribe the scale of their result."""
    bits, lowest = {"qi8": (8, -128), "qui8": (8, 0), "qi16": (16, 0)}[name]
    match operator:
        case "logistic" | "softmax" | "tanh" if bits == 16:
            return element_named(name, 2**-15)
        case "logistic" | "softmax":
            return element_named(name, 2**-8, lowest)
        case "tanh" | "l2_normalization" if bits == 8:
            return element_named(name, 2**-7, lowest + 128)
        case "log_softmax" if bits == 8:
            return element_named(name, 2**-4, lowest + 255)
    return element_named(name)


class _RankedDice(Dice):
    """Dice whose first shape has a given rank."""

    rank = None

    def shape(self, lowest_rank=0, highest_rank=4):
        rank, self.rank = self.rank, None
        if rank is None:
            return super().shape(lowest_rank, highest_rank)
        return [2] * rank

    def narrowed(self, shape):
        """The first operand keeps its shape, and the next are broadcast."""
        self.narrowings = getattr(self, "narrowings", 0) + 1
        return list(shape) if self.narrowings == 1 else [1] * (len(shape) - 1) + list(shape[-1:])


def _transpose(dice):
    shape = dice.shape(1)
    return [ones(shape), ints(range(len(shape))[::-1])], {}


def _strided_slice(dice):
    rank = len(shape := dice.shape(1))
    return [ones(shape), ints([0] * rank), ints([1] * rank), ints([1] * rank)], {}


def _with(operator, **options):
    def case(dice):
        operands, drawn = CASES[operator](dice)
        return operands, drawn | options

    return case


PROBED = {
    # The one has integers of two widths, and the other takes its type from its result.
    **{name: case for name, case in CASES.items() if name not in ("reduce_window", "bitcast")},
    **dict.fromkeys(["quantize", "dequantize"], CASES["abs"]),
    **{name: _with(name, pot_scale_int16=False) for name in ("add", "sub")},
    "arg_max": CASES["arg_min"],
    "strided_slice": _strided_slice,
    "transpose": _transpose,
}


@dataclass(frozen=True)
class Probe:
    operator: str
    type: str
    second: str | None = None
    """The type of a layer's filter, or of a conversion's result."""
    rank: int | None = None
    indices: str = "i32"
    computed: int | None = None
    """The position of an operand that is usually constant, and here an input of the model."""
    seed: int = 0
    options: tuple = ()
    rescales: bool = False
    """Whether a quantised result has another scale than usual."""
    zero_point: int = 0
    """The zero point of the quantised operands that are not constant."""

    def build(self):
        """The module, its op and its inputs. The builder raises an error if the op is invalid."""
        dice = _RankedDice(self.seed)
        dice.rank = self.rank
        operands, options = PROBED[self.operator](dice)
        options = options | dict(self.options)
        if self.operator in CONVERSIONS:
            options["result_type"] = element_named(self.second)
        elif self.type[0] == "q" and self.operator not in (*_PREDICATES, *_COUNTING):
            usual = _result_element(self.operator, self.type)
            options["result_type"] = element_named(self.type, 0.375) if self.rescales else usual
        tensors = list(self._tensors(list(leaves(operands))))
        inputs = [(element, array) for element, array, is_constant in tensors if not is_constant]

        def body(*arguments):
            unused = iter(arguments)
            values = iter(
                None if array is None else tfl.const(array, element) if constant else next(unused)
                for element, array, constant in tensors
            )
            given = [
                [next(values) for _ in x] if type(x) is list else next(values) for x in operands
            ]
            return getattr(tfl, self.operator)(*given, **options)

        module = ir.function(body, *(tensor_type(element, x.shape) for element, x in inputs))
        main = module.body.block.first_op
        op, arrays = main.body.block.last_op.prev_op, [array for _, array in inputs]
        if self.computed is not None and tensors[self.computed][2]:
            old = op.operands[self.computed]
            op.operands[self.computed] = main.body.block.insert_arg(old.type, len(arrays))
            main.update_function_type()
            arrays.append(tensors[self.computed][1])
        return module, op, arrays

    def _tensors(self, operands):
        """For each operand: its element type, its array, and whether it is a constant."""
        arrays = [x.array if isinstance(x, Param) else x for x in operands]
        has_floats = any(x is not None and x.dtype == np.float32 for x in arrays)
        filter, bias = LAYERS.get(self.operator, (None, None))
        rng = np.random.default_rng(self.seed)
        for position, (operand, array) in enumerate(zip(operands, arrays, strict=True)):
            is_constant = isinstance(operand, Param) or position in (filter, bias)
            if array is None:
                yield None, None, True
                continue
            if array.dtype == np.float32 or not (has_floats or is_constant):
                element = element_named(self.type, zero_point=self.zero_point)
                if position == filter:
                    element = element_named(self.second)
                if position == bias and self.type[0] == "q":
                    element = element_named("qi64" if self.type == "qi16" else "qi32", 0.25**2)
                if self.type == "string":
                    array = np.full(array.shape, b"a", object)
                else:
                    array = np.asarray(array if is_constant else rng.integers(1, 4, array.shape))
                if (self.operator, position) == ("prelu", 0) and self.type != "string":
                    array = self.zero_point - array  # Only negative inputs meet the slopes.
            else:
                element = element_named("i1" if array.dtype == bool else self.indices)
            yield element, array.astype(dtype_of(element)), is_constant


def _first_output(runtime, model, inputs):
    """None where the runtime refuses or aborts. Only Micro aborts often enough to repay forks."""
    with suppress(RuntimeFailure):
        return Runtime(runtime, is_isolated=runtime == "micro").run(model, [inputs])[0][0]


def on_litert(model, inputs):
    """Both the reference kernels and the usual ones must run the model."""
    if _first_output("reference", model, inputs) is not None:
        return _first_output("litert", model, inputs)


def on_xnnpack(model, inputs):
    with suppress(RuntimeFailure):
        if Runtime("xnnpack", is_isolated=False).partitions(model):
            return _first_output("xnnpack", model, inputs)


def on_micro(model, inputs):
    return _first_output("micro", model, inputs)
