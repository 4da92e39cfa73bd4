"""A program's constants as NumPy arrays, by name."""

from collections.abc import Iterator, Mapping
from typing import cast

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import ModuleOp, i64
from xdsl.ir import Attribute, Operation

from edgeir.dialects.core import AffineQuantizedType, Array, QuantizedType, constants, element_of
from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.core.evaluation.real_values import from_real, parameters_for, to_real
from edgeir.dialects.core.locations import tensor_name
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.kernels.constants import sparse_constant
from edgeir.dialects.tfl.ops.constants import SparseConstant, SparseConstOp, constant_op
from edgeir.passes.analysis.storage import data_property, stored_data
from edgeir.passes.tfl.editing import names
from edgeir.tools.cli.arrays import in_width_of


class Weights(Mapping[str, Array]):
    """A view of a module's constants. Arrays are read-only; assign to a name to replace one.

    Quantised weights are their stored integers, or with `real` the numbers that those stand for.
    """

    def __init__(self, module: ModuleOp, *, real: bool = False) -> None:
        self._module, self._real = module, real
        self._ops: dict[str, list[Operation]] = {}
        groups: dict[str, dict[object, list[Operation]]] = {}
        for op in module.walk():
            if constants.has_data(stored_data(op)):
                name = tensor_name(op.results[0])
                groups.setdefault(name, {}).setdefault(_identity(op, name), []).append(op)
        for name, variants in groups.items():
            keys = names.weight_keys(name, len(variants), groups)
            self._ops.update(zip(keys, variants.values(), strict=True))
        self._variants = {
            name: list(variants.values()) for name, variants in groups.items() if name
        }

    def __iter__(self) -> Iterator[str]:
        return iter(self._ops)

    def __len__(self) -> int:
        return len(self._ops)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self._lookup(name))

    def __getitem__(self, name: str) -> Array:
        op = self._find(name)[0]
        array = _stored_array(op)
        if (element := self._scaled(name, op)) is not None:
            array = to_real(array, element)
            array.flags.writeable = False
        return array

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        ops, array = self._find(name), np.asarray(values)
        element, scaled = element_of(ops[0].results[0]), self._scaled(name, ops[0])
        try:
            if array.shape != (shape := _stored_array(ops[0]).shape):
                raise ValueError(f"it has shape {list(array.shape)}, not {list(shape)}")
            array = in_width_of(array, element) if scaled is None else _quantized(array, scaled)
            _check_range(array, element)
            if isinstance(ops[0], SparseConstant):
                array = _compressed(array, ops[0])
        except ValueError as fault:
            raise ValueError(f"the array for '{name}' does not fit: {fault}") from None
        data = constant_op(array, element).value
        for op in ops:
            op.properties[data_property(op)] = data

    def _lookup(self, name: str) -> list[Operation]:
        if name in self._ops or (value := names.indexed_tensor(self._module, name)) is None:
            return self._ops.get(name, [])
        return next((ops for ops in self._ops.values() if value.owner in ops), [])

    def _find(self, name: str) -> list[Operation]:
        if ops := self._lookup(str(name)):
            return ops
        if name in self._variants:
            indexed = names.indexed_names(self._module, name)
            spellings = [indexed[ops[0].results[0]] for ops in self._variants[name]]
            raise KeyError(names.ambiguous("weight", name, spellings))
        raise KeyError(f"there is no weight '{name}'{did_you_mean(str(name), self._variants)}")

    def _scaled(self, name: str, op: Operation) -> AffineQuantizedType | None:
        """The type by which to convert, if real numbers are asked for and not stored."""
        element = element_of(op.results[0])
        if not self._real or not isinstance(element, QuantizedType):
            return None
        if not isinstance(element, AffineQuantizedType):
            raise ValueError(f"'{name}' is not quantised by tensor or by axis; use real=False")
        return element


def _identity(op: Operation, name: str) -> object:
    """Signatures that share a weight each hold a constant with its name, type and data."""
    layout = op.s_param if isinstance(op, SparseConstant) else None
    return (op.results[0].type, stored_data(op), layout) if name else op


def _stored_array(op: Operation) -> Array:
    if isinstance(op, SparseConstant):
        return np.asarray(sparse_constant(op)())
    return constants.stored_array(op.results[0], cast(constants.AnyElementsAttr, stored_data(op)))


def _quantized(real: Array, element: AffineQuantizedType) -> Array:
    if real.dtype.kind != "f":
        raise ValueError(f"it holds {real.dtype}, not floats; stored integers need real=False")
    stored = from_real(real.astype(np.float64), element)
    scales, _ = parameters_for(element, real)
    lost = np.abs(to_real(stored, element) - real)  # more than half a step only by clipping
    if not (np.isfinite(real).all() and (lost <= 0.501 * np.abs(scales)).all()):
        raise ValueError("it has values beyond the range that the tensor's scale covers")
    return stored


def _check_range(stored: Array, element: Attribute) -> None:
    if isinstance(element, AffineQuantizedType) and stored.size:
        least, greatest = element.storage_range
        if not least <= int(stored.min()) <= int(stored.max()) <= greatest:
            raise ValueError(f"it has values beyond the range from {least} to {greatest}")


def _compressed(dense: Array, op: SparseConstant) -> Array:
    """The elements that a sparse constant stores. Expanding their numbers shows where they lie."""
    numbers = constants.from_array(np.arange(1, constants.to_array(op.compressed_data).size + 1))
    places = sparse_constant(
        SparseConstOp.create(
            result_types=[tensor_type(i64, dense.shape)],
            properties={"compressed_data": numbers, "s_param": op.s_param},
        )
    )()
    if dense[places == 0].any():
        raise ValueError("the tensor is sparse, and has no room for values outside its pattern")
    stored = constants.to_array(op.compressed_data).view(dense.dtype).copy()
    stored.reshape(-1)[places[places > 0] - 1] = dense[places > 0]
    return stored
