"""All that edgeir-info says of a program. The fields are the keys of its JSON."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from xdsl.dialects.builtin import ModuleOp, StringAttr, UnrankedTensorType
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue

from edgeir.dialects.core.diagnostics import error, op_name
from edgeir.dialects.core.elements import StringType, storage_of
from edgeir.dialects.core.locations import result_names
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.shapes import element_of, is_shaped, static_shape
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.companions import CompositeOp, IfOp
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.regions import forwarded_calls
from edgeir.dialects.tfl.ops.base import TflOp
from edgeir.dialects.tfl.ops.quantization import DetailedQuantizedType
from edgeir.dialects.tfl.targets import XNNPACK, Target
from edgeir.dialects.tfl.versions import version_of
from edgeir.passes.analysis.cost import CostModel
from edgeir.passes.analysis.layers import Calls, layers_of, uncontrolled
from edgeir.passes.analysis.memory import dataflows
from edgeir.passes.analysis.sizes import StatedShape, is_dynamic, stated_shape
from edgeir.passes.analysis.storage import Ledger
from edgeir.passes.analysis.work import multiply_adds
from edgeir.tools.info import package
from edgeir.tools.info.modules import module_of

FORMAT = 1
_SUBKIND = {"tfl.custom": "custom_code", "tfl.builtin": "code", "stablehlo.composite": "name"}
"""The property that tells what an op of this name really is."""


@dataclass(slots=True)
class Tensor:
    name: str
    type: str
    shape: StatedShape
    """Empty for what is no tensor; `type` then says it all."""
    quantization: str | tuple[float, int] | None
    """A scale and a zero point, or else a word for the kind."""
    dynamic_from: str | None
    """The input or layer that first made the tensor dynamic, if it is."""


@dataclass(slots=True)
class Layer:
    op: str
    version: int | None
    outputs: list[Tensor]
    parameters: int
    weight_bytes: int
    shares_weights: bool
    multiply_adds: int | None
    live_bytes: int
    estimated_ns: int | None
    module: str


@dataclass
class Signature:
    key: str
    inputs: dict[str, int]
    outputs: dict[str, int]


@dataclass
class Function:
    name: str
    public: bool
    inputs: list[Tensor]
    outputs: list[Tensor]
    signatures: list[Signature]
    multiply_adds: int
    peak_bytes: int
    arena_bytes: int
    estimated_ns: int | None
    layers: list[Layer]


@dataclass
class OpCount:
    op: str
    version: int | None
    count: int


@dataclass
class Misfit:
    function: str
    layer: int
    reason: str


@dataclass
class Partition:
    function: str
    layers: list[int]


@dataclass
class Fit:
    name: str
    misfits: list[Misfit]
    partitions: list[Partition] | None
    """The delegate's partitions; None if the target is no delegate."""


@dataclass
class Estimate:
    target: str
    """The target for which times are estimated."""
    is_timed: bool


@dataclass
class Summary:
    format: int
    description: str
    metadata: list[package.Metadata]
    packed_files: list[package.PackedFile]
    parameters: int
    weight_bytes: int
    ops: list[OpCount]
    functions: list[Function]
    target: Fit | None
    estimate: Estimate | None


def summarize(module: ModuleOp, target: Target | None = None) -> Summary:
    try:
        return _Summarizer(module, CostModel(target or XNNPACK)).run(target)
    except Refusal as fault:  # an attribute in hand-written text is of the wrong kind
        raise error(str(fault), module) from None


def kind_of(op: Operation) -> str:
    subkind = op.properties.get(_SUBKIND.get(op.name, ""))
    return f"{op.name} {subkind.data}" if isinstance(subkind, StringAttr) else op_name(op)


class _Summarizer:
    def __init__(self, module: ModuleOp, costs: CostModel) -> None:
        self._module = module
        self._costs = costs
        self._times: dict[Operation, float | None] = {}
        self._calls = Calls(module)
        self._ledger = Ledger()
        self._work: dict[FuncOp, int] = {}
        self._flows = dataflows(module)
        self._origins: dict[SSAValue, str] = {}
        self._places: dict[Operation, tuple[str, int]] = {}
        """For each layer, its function and its number there."""

    def run(self, target: Target | None) -> Summary:
        for function in self._calls.callees_first:
            self._work[function] = sum(self._work_of(op) or 0 for op in layers_of(function))
        functions = list(map(self._function, self._calls.functions))
        layers = [layer for function in functions for layer in function.layers]
        rest = self._ledger.remainder(self._module)
        kinds = ((layer.op, layer.version) for layer in layers)
        counts = Counter(sorted(kinds, key=lambda kind: (kind[0], kind[1] or 0)))
        estimate = Estimate(self._costs.target.name, self._costs.is_timed)
        return Summary(
            FORMAT,
            package.description(self._module),
            package.metadata(self._module),
            package.packed_files(self._module),
            rest.parameters + sum(layer.parameters for layer in layers),
            rest.bytes + sum(layer.weight_bytes for layer in layers),
            [OpCount(*kind, count) for kind, count in counts.most_common()],
            functions,
            None if target is None else self._fit(target),
            None if all(each.estimated_ns is None for each in functions) else estimate,
        )

    def _fit(self, target: Target) -> Fit:
        reasons = target.misfits(self._module)
        misfits = [
            Misfit(*place, reasons[op]) for op, place in self._places.items() if op in reasons
        ]
        if not target.is_delegate:
            return Fit(target.name, misfits, None)
        partitions = [
            Partition(function.sym_name.data, [self._places[op][1] for op in ops])
            for function in self._calls.functions
            for partition in target.partitions(function)
            if (ops := [op for op in partition if op in self._places])
        ]
        return Fit(target.name, misfits, partitions)

    def _work_of(self, layer: Operation) -> int | None:
        callees = [f for op in (layer, *forwarded_calls(layer)) for f in self._calls.callees(op)]
        return sum(self._work[f] for f in callees) if callees else multiply_adds(layer)

    def _function(self, function: FuncOp) -> Function:
        self._origins = {a: f"input {a.index}" for a in function.args if is_dynamic(a.type)}
        self._times = self._costs.of_each(op for block in function.body.blocks for op in block.ops)
        layers: list[Layer] = []
        for flow in self._flows[function]:
            live = flow.live_bytes(range(len(flow.steps)))
            for step, live_bytes in zip(flow.steps, live, strict=False):
                for op in layers_of(step):
                    self._places[op] = function.sym_name.data, len(layers)
                    layers.append(self._layer(op, len(layers), live_bytes))
        footprints = [flow.footprint(range(len(flow.steps))) for flow in self._flows[function]]
        times = [layer.estimated_ns for layer in layers if layer.estimated_ns is not None]
        return Function(
            function.sym_name.data,
            is_public(function),
            self._tensors(interface.input_names(function), function.args),
            self._tensors(
                interface.output_names(function), interface.io_values(function, "outputs")
            ),
            [
                Signature(s.key, dict(s.inputs), dict(s.outputs))
                for s in interface.signatures(function)
            ],
            self._work[function],
            max(footprint.peak for footprint in footprints),
            max(footprint.arena for footprint in footprints),
            sum(times) if times else None,
            layers,
        )

    def _layer(self, op: Operation, number: int, live_bytes: int) -> Layer:
        inherited = next(filter(None, map(self._origin_of, op.operands)), None)
        for result in op.results:
            if is_dynamic(result.type) and (inherited or not _merely_lacks_rank(result)):
                self._origins[result] = inherited or f"layer {number}"
        share = self._ledger.charge(op)
        names, time = result_names(op), self._times.get(op)
        return Layer(
            kind_of(op),
            version_of(op) if isinstance(op, (TflOp, CompositeOp, IfOp)) else None,
            self._tensors(names, op.results),
            share.parameters,
            share.bytes,
            share.has_repeats,
            self._work_of(op),
            live_bytes,
            None if time is None else round(time),
            module_of(names[0]) if names else "",
        )

    def _origin_of(self, value: SSAValue) -> str | None:
        return self._origins.get(uncontrolled(value))

    def _tensors(self, names: Sequence[str], values: Sequence[SSAValue]) -> list[Tensor]:
        return [
            describe(name, value, self._origin_of(value))
            for name, value in zip(names, values, strict=True)
        ]


def _merely_lacks_rank(result: OpResult) -> bool:
    """Old files give scalars no rank. The op's rule tells, unless an operand is such a scalar."""
    op = result.op
    if not isinstance(result.type, UnrankedTensorType) or not isinstance(op, TensorOp):
        return False
    if (shapes := op.infer_shapes()) is None:
        return False
    has_like_operand = any(
        isinstance(type, UnrankedTensorType) and is_dynamic(type) for type in op.operand_types
    )
    return has_like_operand or static_shape(shapes[result.index]) is not None


def describe(name: str, value: SSAValue, dynamic_from: str | None = None) -> Tensor:
    return Tensor(name, *_describe_type(value.type), dynamic_from)


@lru_cache(maxsize=4096)
def _describe_type(type: Attribute) -> tuple[str, StatedShape, str | tuple[float, int] | None]:
    if not is_shaped(type):
        return str(type), (), None
    element = element_of(type)
    storage = "string" if isinstance(element, StringType) else str(storage_of(element))
    quantization: str | tuple[float, int] | None = None
    if isinstance(element, DetailedQuantizedType):
        quantization = element.kind.data
    elif isinstance(element, AffineQuantizedType):
        scale, zero_point = element.scales[0], element.zero_points[0]
        quantization = (scale, zero_point) if element.is_per_tensor else "per-axis"
    return storage, stated_shape(type), quantization if _is_finite(quantization) else "invalid"


def _is_finite(quantization: str | tuple[float, int] | None) -> bool:
    return not isinstance(quantization, tuple) or math.isfinite(quantization[0])
