"""One-op cases that are lowered to TOSA, and compared with LiteRT on Arm's reference model."""

from collections.abc import Callable
from typing import NamedTuple

from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import run_pipeline
from support import litert, tosa_tools
from support.compare import assert_same
from support.ir import function, to_tflite
from support.tensors import Tensor


class Case(NamedTuple):
    build: Callable
    tensors: tuple[Tensor, ...]


def case(build, *tensors, **options):
    return Case(lambda *values: build(*values, **options), tensors)


def layer_case(build, layer, **options):
    def body(x):
        return build(x, layer.weights(), layer.bias(), **layer.options(), **options)

    return Case(body, (Tensor(layer.input_element, layer.input),))


def module_of(cases):
    """The cases side by side in one function, since each judge is a process that must start."""

    def body(*values):
        values = iter(values)
        return [each.build(*(next(values) for _ in each.tensors)) for each in cases]

    tensors = [tensor for each in cases for tensor in each.tensors]
    types = (tensor_type(tensor.element, tensor.array.shape) for tensor in tensors)
    return function(body, *types), [tensor.array for tensor in tensors]


def assert_lowered_exactly(*cases, judge=None):
    """The names of the TOSA ops. `judge` gives the expected results, where LiteRT cannot."""
    module, inputs = module_of(cases)
    expected = judge(module, *inputs) if judge else litert.run(to_tflite(module), *inputs)
    run_pipeline(module, "tfl-to-tosa")
    tosa_tools.validate(module)
    for got, right in zip(tosa_tools.run(module, *inputs), expected, strict=True):
        assert_same(got.view(right.dtype), right)
    return [op.name.removeprefix("tosa.") for op in module.walk()]
