"""Ops that join tensors, cut them apart, or pad them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import Info, TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import axis_in, joined_dtype, require_same, with_dim
from edgeir.dialects.relax.properties import FLOAT, INT, INTS, POSITIVE, one_of, plain
from edgeir.dialects.relax.struct_info import TENSOR, TENSORS
from edgeir.dialects.relax.symbolic import Dim, ceil_div, max_dim, min_dim
from edgeir.dialects.relax.vdevices import Lenient

_CUTS = plain(
    "a positive count or a list of indices",
    "int | Sequence[int]",
    lambda value: (INTS if isinstance(value, Iterable) else POSITIVE).normalize(value),
)


@irdl_op_definition
class ConcatOp(Operator):
    """Joins the tensors of a tuple along an axis. With `axis = none` they must be vectors."""

    name = "relax.concat"
    VDEVICE: ClassVar = Lenient()

    tensors = operand_def(TENSORS)
    axis = INT.or_none().default(0)

    def infer(self, tensors: tuple[TensorInfo, ...]) -> TensorInfo:
        if not tensors:
            raise VerifyException("needs at least one tensor")
        named = {f"tensors[{index}]": tensor for index, tensor in enumerate(tensors)}
        dtype = joined_dtype(**named)
        require_same("rank", **{name: tensor.rank for name, tensor in named.items()})
        rank = next((tensor.rank for tensor in tensors if tensor.rank is not None), None)
        if self.option("axis") is None and rank not in (1, None):
            raise VerifyException(f"needs an axis for tensors of rank {rank}")
        axis = axis_in(self.option("axis") or 0, rank)
        known = {name: tensor.dims for name, tensor in named.items() if tensor.dims is not None}
        dims: list[Dim] = []
        for index, sizes in enumerate(zip(*known.values(), strict=True)):
            if index == axis or len(set(sizes)) == 1:
                dims.append(sum(sizes) if index == axis else sizes[0])
            else:
                require_same(f"size along axis {index}", **dict(zip(known, sizes, strict=True)))
        is_certain = len(known) == len(tensors) and len(dims) == rank
        return TensorInfo(tuple(dims) if is_certain else rank, dtype)


@irdl_op_definition
class SplitOp(Operator):
    """Cuts a tensor at indices, or into sections. The parts are a tuple unless there is one."""

    name = "relax.split"

    x = operand_def(TENSOR)
    indices_or_sections = _CUTS.required()
    axis = INT.default(0)

    def infer(self, x: TensorInfo) -> Info:
        cuts, axis = self.option("indices_or_sections"), axis_in(self.option("axis"), x.rank)
        if x.dims is None:
            parts = [x] * (cuts if isinstance(cuts, int) else len(cuts) + 1)
        else:
            cut = _sections if isinstance(cuts, int) else _between
            sizes = cut(x.dims[axis], cuts)
            parts = [TensorInfo(with_dim(x.dims, axis, size), x.dtype) for size in sizes]
        return parts[0] if len(parts) == 1 else tuple(parts)


def _sections(size: Dim, count: int) -> list[Dim]:
    section = ceil_div(size, count)
    if isinstance(last := size - section * (count - 1), int) and last < 0:
        raise VerifyException(
            f"cannot cut {size} elements of 'x' into {count} sections of {section}"
        )
    return [*[section] * (count - 1), last]


def _between(size: Dim, indices: Sequence[int]) -> list[Dim]:
    edges = [0, *(min_dim(index, size) if index > 0 else 0 for index in indices), size]
    in_order = list(indices) == sorted(indices)
    return [end - start if in_order else max_dim(end - start, 0) for start, end in pairwise(edges)]


@irdl_op_definition
class PadOp(Operator):
    """Pads: `pad_width` has the amounts before and after axis 0, then axis 1, and so on."""

    name = "relax.nn.pad"

    data = operand_def(TENSOR)
    pad_width = INTS.where("two integers for each axis", lambda v: len(v) % 2 == 0).required()
    pad_mode = one_of("constant", "reflect", "replicate", "circular").default("constant")
    pad_value = FLOAT.default(0.0)

    def infer(self, data: TensorInfo) -> TensorInfo:
        widths = self.option("pad_width")
        require_same("rank", data=data.rank, pad_width=len(widths) // 2)
        if data.dims is None:
            return TensorInfo(len(widths) // 2, data.dtype)
        return TensorInfo(
            tuple(map(sum, zip(data.dims, widths[::2], widths[1::2], strict=True))), data.dtype
        )
