"""The parameters and the bytes of constants, each counted once."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from math import prod

import numpy as np
from xdsl.dialects.builtin import DictionaryAttr, IntegerType
from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects.core.constants import (
    AnyElementsAttr,
    SplatElementsAttr,
    elements_property,
    elements_type,
    has_data,
    is_elements,
    is_variable,
)
from edgeir.dialects.core.elements import QuantizedType, bytes_of, is_float
from edgeir.dialects.core.graph import ops_behind, producers
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.tfl.flatbuffer.data import encode_data
from edgeir.dialects.tfl.ops.constants import SparseConstant
from edgeir.dialects.tfl.ops.quantization import DetailedQuantizedType
from edgeir.passes.analysis.layers import is_step
from edgeir.passes.rewrite.effects import is_pure


@dataclass
class Share:
    """What some constants add to a model."""

    parameters: int = 0
    bytes: int = 0
    has_repeats: bool = False
    """Whether they also hold parameters that were counted before."""


def data_property(op: Operation) -> str:
    """The name of the property that holds the data of a constant, dense or sparse."""
    return "compressed_data" if isinstance(op, SparseConstant) else elements_property(op)


def stored_data(op: Operation) -> AnyElementsAttr | None:
    """The data of a constant, dense or sparse, even if it was elided. A variable has none."""
    if is_step(op) or not op.results or is_variable(op.results[0]):
        return None
    data = op.properties.get(data_property(op))
    return data if is_elements(data) else None


class Ledger:
    """Charges each constant to the first layer that uses it.

    Equal data counts once, as a file stores it once. An op that only unpacks constants, such as
    a `dequantize`, hands them on to its users.
    """

    def __init__(self) -> None:
        self._unpacked: set[Operation] = set()
        self._visited: dict[Operation, bool] = {}
        """Whether each value has parameters behind it."""
        self._counted: set[Hashable] = set()

    def charge(self, layer: Operation) -> Share:
        """Give each layer in turn, in the order of the program."""
        if layer.operands and all(map(self._is_constant, layer.operands)) and is_pure(layer):
            self._unpacked.add(layer)
            if any(is_step(use.operation) for result in layer.results for use in result.uses):
                return Share()
        return self._claim(producers(layer.operands))

    def remainder(self, function: Operation) -> Share:
        """The constants that no layer has used."""
        return self._claim(op for op in function.walk() if op not in self._visited)

    def _is_constant(self, value: SSAValue) -> bool:
        if not isinstance(value, OpResult) or is_variable(value):
            return False
        return value.op in self._unpacked or not is_step(value.op)

    def _claim(self, ops: Iterable[Operation]) -> Share:
        share, roots = Share(), list(ops)
        share.has_repeats = any(map(self._visited.get, roots))
        for op in ops_behind(roots, self._is_unclaimed):
            if (data := stored_data(op)) is not None:
                self._visited[op] = self._add(op, data, share)
            else:
                self._visited[op] = any(map(self._visited.get, producers(op.operands)))
        return share

    def _is_unclaimed(self, op: Operation) -> bool:
        return op not in self._visited and (op in self._unpacked or not is_step(op))

    def _add(self, op: Operation, data: AnyElementsAttr, share: Share) -> bool:
        parameters = _parameters(op.results[0], data)
        layout = op.s_param if isinstance(op, SparseConstant) else None
        content, size = _content(op, data)
        if self._is_new((content, layout)):
            share.bytes += size + _index_bytes(op)
        if self._is_new((content, layout, parameters)):
            share.parameters += parameters
        elif parameters:
            share.has_repeats = True
        for detail in _details(op.results[0]):
            content, size = _content(op, detail)
            share.bytes += size if self._is_new((content, None)) else 0
        return parameters > 0

    def _is_new(self, key: Hashable) -> bool:
        known = len(self._counted)
        self._counted.add(key)
        return len(self._counted) > known


def _sizes(data: AnyElementsAttr) -> list[int]:
    return [size or 0 for size in shape_of(elements_type(data)) or ()]


def _content(op: Operation, data: AnyElementsAttr) -> tuple[Hashable, int]:
    """What tells the data from other data, and its bytes."""
    if (is_splat := isinstance(data, SplatElementsAttr)) or not has_data(data):
        return data if is_splat else op, bytes_of(element_of(elements_type(data)), _sizes(data))
    content = encode_data(data)
    return content, len(content)


def _parameters(value: SSAValue, data: AnyElementsAttr) -> int:
    """Plain integers of 32 bits or more are sizes, axes and indices."""
    element = element_of(value)
    is_narrow = isinstance(element, IntegerType) and 1 < element.bitwidth < 32
    is_learnt = is_narrow or is_float(element) or isinstance(element, QuantizedType)
    if not is_learnt:
        return 0
    return prod(_sizes(data)[:-1] if _is_scale_bias(value) else _sizes(data))


def _is_scale_bias(value: SSAValue) -> bool:
    """Whether the value holds the NPU's biases, each of which is packed into a row of bytes."""
    users = [use.operation for use in value.uses]
    read = [op.results[0] for op in users if op.name == "ethosu.read"]
    return any(
        getattr(use.operation, "scale_bias", None) is v for v in (value, *read) for use in v.uses
    )


def _index_bytes(op: Operation) -> int:
    """The size of a sparse constant's indices, in the narrowest types that hold them."""
    dimensions = op.s_param.data.dim_metadata if isinstance(op, SparseConstant) else ()
    vectors = (vector for d in dimensions for vector in (d.segments, d.indices) if vector)
    return sum(len(vector) * np.min_scalar_type(max(vector)).itemsize for vector in vectors)


def _details(value: SSAValue) -> Iterator[AnyElementsAttr]:
    """The tensors of scales and zero points that blockwise weights bring along."""
    if isinstance(element := element_of(value), DetailedQuantizedType):
        for record in element.details.data.values():
            if isinstance(record, DictionaryAttr) and is_elements(data := record.data.get("value")):
                yield data
