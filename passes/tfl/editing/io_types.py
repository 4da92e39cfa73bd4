"""Changing the element types that a model takes and gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from xdsl.dialects.builtin import IntegerType, ModuleOp, f32, i16
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core import DiagnosticError, Tolerance, dtype_of, quantized, storage_of
from edgeir.dialects.core.bookkeeping import Metadata, set_result_metadata
from edgeir.dialects.core.diagnostics import Diagnostic, error, op_position, report
from edgeir.dialects.core.locations import renamed
from edgeir.dialects.core.quant import UniformQuantizedType, full_range
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.dialects.core.symbols import public_functions
from edgeir.dialects.tfl.interface import SIDES, Side
from edgeir.passes import Pass, PassContext
from edgeir.passes.tfl.editing import names
from edgeir.passes.tfl.editing.boundary import (
    Boundary,
    Port,
    own_name,
    portable_metadata,
    require_uncalled,
    set_own_name,
)
from edgeir.passes.tfl.editing.conversions import (
    STORAGE,
    conversion,
    inside_input,
    inside_output,
    is_convertible,
    restated,
    with_scale,
)
from edgeir.passes.tfl.editing.converted_calls import SameRealNumbers

TypeName = Literal["float32", "int8", "uint8", "int16"]

_NOT_REAL = "only float32, and 8 or 16 bits with one scale, can be converted"


@dataclass(frozen=True)
class _Request:
    """The options for one side."""

    side: Side
    type: TypeName
    names: Sequence[str]
    scale: float | None
    zero_point: int | None

    def __post_init__(self) -> None:
        storage, zero_point = STORAGE[self.type], self.zero_point or 0
        if self.scale is None:
            if self.zero_point is not None:
                raise ValueError(f"'{self.noun}-zero-point' needs '{self.noun}-scale'")
            return
        if not isinstance(storage, IntegerType):
            raise ValueError(f"'{self.noun}-scale' makes no sense for {self.type}")
        limits = np.finfo(np.float32)
        if not float(limits.tiny) <= self.scale <= float(limits.max):
            raise ValueError(f"'{self.noun}-scale' must be a positive float32, not {self.scale}")
        low, high = (0, 0) if storage == i16 else full_range(storage)
        if not low <= zero_point <= high:
            allowed = f"from {low} to {high}" if low < high else "0"
            raise ValueError(f"'{self.noun}-zero-point' must be {allowed} for {self.type}")

    @property
    def noun(self) -> str:
        return self.side.removesuffix("s")

    def changes(self, boundary: Boundary) -> Iterator[tuple[Port, Attribute]]:
        """The new element type of each port that is meant."""
        function, ports = boundary.function, boundary.ports[self.side]
        named = names.io_positions(function, self.side).find_each(self.names)
        for position in named or range(len(ports)):
            port = ports[position]
            inside = _inside(port.value, self.side)
            subject = f"the {self.noun} '{port.name or f'#{position}'}'"
            if not is_convertible(element_of(inside)):
                if named:
                    raise error(f"{subject} is {port.value.type}: {_NOT_REAL}", function)
            elif (element := self._element(element_of(port.value), element_of(inside))) is None:
                options = f"{self.noun}-scale and {self.noun}-zero-point"
                raise error(f"the model has no scale for {subject}; give {options}", function)
            else:
                yield port, element

    def refusal(self, boundary: Boundary) -> Diagnostic:
        """The error for a side on which there is nothing to change."""
        types = dict.fromkeys(str(element_of(port.value)) for port in boundary.ports[self.side])
        found = f", not {' or '.join(types)}" if types else ""
        message = f"no {self.noun} can change its type: {_NOT_REAL}{found}"
        return Diagnostic(message, op_position(boundary.function))

    def _element(self, outer: Attribute, inner: Attribute) -> Attribute | None:
        storage = STORAGE[self.type]
        if not isinstance(storage, IntegerType):
            return f32
        if self.scale is not None:
            return quantized(storage, np.array([self.scale], np.float32), [self.zero_point or 0])
        if storage_of(outer) == storage and is_convertible(with_scale(outer)):
            return outer
        known = (e for e in (inner, with_scale(outer)) if isinstance(e, UniformQuantizedType))
        return next((restated(e, storage) for e in known if is_convertible(e)), None)


@dataclass(frozen=True)
class SetIoType(Pass):
    """Sets the element type of inputs and outputs, by adding, removing or changing conversions.

    It leaves alone what holds no real numbers, such as indices. Names and signatures stay.
    """

    name = "tfl-set-io-type"
    anchor = ModuleOp.name

    input: TypeName | None = None
    """The new type of the inputs."""
    output: TypeName | None = None
    """The new type of the outputs."""
    input_names: tuple[str, ...] = ()
    """The inputs to change; by default, all."""
    output_names: tuple[str, ...] = ()
    """The outputs to change; by default, all."""
    input_scale: float | None = None
    """The real value of one step. It is needed where the model computes with floats."""
    output_scale: float | None = None
    """The same for outputs."""
    input_zero_point: int | None = None
    """The stored number that stands for 0, with `input-scale`; by default 0."""
    output_zero_point: int | None = None
    """The same for outputs."""
    signature: str | None = None
    """The signature to change; by default all, or the default function if tensors are named."""

    def __post_init__(self) -> None:
        if not list(self._requests()):
            raise ValueError(f"'{self.name}' needs the option 'input' or 'output'")

    def _requests(self) -> Iterator[_Request]:
        for side in SIDES:
            noun = side.removesuffix("s")
            details = [getattr(self, f"{noun}_{key}") for key in ("names", "scale", "zero_point")]
            if (type := getattr(self, noun)) is not None:
                yield _Request(side, type, *details)
            elif details != [(), None, None]:
                raise ValueError(f"the options '{noun}-...' need the option '{noun}'")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        functions = [names.find_function(op, self.signature)]
        if self.signature is None and not (self.input_names or self.output_names):
            functions = public_functions(op)
        boundaries, elements = list(map(Boundary.of, functions)), dict[Port, Attribute]()
        requests, refusals = list(self._requests()), list[Diagnostic]()
        for request in requests:
            if not (found := [pair for each in boundaries for pair in request.changes(each)]):
                refusals.append(request.refusal(boundaries[0]))
            elements |= {port: new for port, new in found if new != element_of(port.value)}
        if len(refusals) == len(requests):
            raise DiagnosticError(*refusals)
        for refusal in refusals:
            report(replace(refusal, severity="warning"))
        changing = [b for b in boundaries if any(p in elements for s in SIDES for p in b.ports[s])]
        require_uncalled(op, *(boundary.function for boundary in changing))

        shared.tolerate(Tolerance(steps=1))  # kernels may round a tie either way
        for boundary in changing:
            shared.expect(boundary.function, SameRealNumbers())
            for port in boundary.ports["inputs"]:
                if port in elements:
                    _convert_input(boundary.function, port, elements[port])
            _convert_outputs(boundary, elements)
            boundary.write()


def _inside(value: SSAValue, side: Side) -> SSAValue:
    return inside_input(value)[0] if side == "inputs" else inside_output(value)


def _convert_input(function: FuncOp, port: Port, element: Attribute) -> None:
    targets, metadata = inside_input(port.value), portable_metadata(port.value)
    inner, is_bare = element_of(targets[0]), targets[0] is port.value
    name = _inner_name(port.name, inner) if is_bare else own_name(targets[0])
    uses = [use for target in targets for use in target.uses]
    new_type = tensor_type(element, shape_of(port.value))
    port.value = Rewriter.replace_value_with_new_type(port.value, new_type)
    start = InsertPoint.at_start(function.body.block)
    converted = _insert(port.value, inner, start, function, name, metadata)
    for use in uses:
        use.operation.operands[use.index] = converted
    for target in targets:
        if isinstance(target, OpResult):
            Rewriter.erase_op(target.op)


def _convert_outputs(boundary: Boundary, elements: dict[Port, Attribute]) -> None:
    function, terminator = boundary.function, boundary.function.get_return_op()
    assert terminator is not None
    returned, made = list(terminator.operands), dict[tuple[SSAValue, Attribute, str], SSAValue]()
    for position, (port, old) in enumerate(zip(boundary.ports["outputs"], returned, strict=True)):
        if (element := elements.get(port)) is None:
            continue
        source = inside_output(old)
        if (key := (source, element, port.name)) not in made:
            if own_name(source) == port.name and element_of(source) != element:
                set_own_name(source, _inner_name(port.name, element_of(source)))
            end, metadata = InsertPoint.before(terminator), portable_metadata(old)
            made[key] = _insert(source, element, end, function, port.name, metadata)
        terminator.operands[position] = made[key]
    for old in dict.fromkeys(returned):
        if isinstance(old, OpResult) and old.first_use is None and inside_output(old) is not old:
            Rewriter.erase_op(old.op)


def _insert(
    value: SSAValue,
    element: Attribute,
    point: InsertPoint,
    at: Operation,
    name: str,
    metadata: Metadata,
) -> SSAValue:
    """The value with another element type, under this name if that takes an op."""
    if not (ops := conversion(value, element)):
        return value
    for step, op in enumerate(ops, start=1):
        op.location = renamed(at.location, [name if op is ops[-1] else name and f"{name}_{step}"])
        set_result_metadata(op, [metadata if op.operands else {}])
    Rewriter.insert_op(ops, point)
    return ops[-1].results[0]


def _inner_name(name: str, element: Attribute) -> str:
    """An input or output keeps its name, so the tensor next to it needs another."""
    return name and f"{name}_{dtype_of(element)}"
