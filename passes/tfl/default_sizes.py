"""The sizes that a file stores for the dynamic tensors that passes make."""

from collections.abc import Iterable
from contextlib import suppress

from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TensorOp, shape_of, static_shape
from edgeir.dialects.core.bookkeeping import (
    DEFAULT_SHAPE,
    set_tensor_metadata,
    stored_sizes,
    tensor_metadata,
)
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.ops import specialize


def store_default_sizes(ops: Iterable[Operation]) -> None:
    """Micro infers no shapes, so a new dynamic tensor must be stored with its true sizes."""
    for op in ops:
        if not isinstance(op, TensorOp) or all(None not in (shape_of(x) or ()) for x in op.results):
            continue
        operands = [stored_sizes(x) if None in (shape_of(x) or ()) else x for x in op.operands]
        with suppress(VerifyException):  # The file's sizes may contradict each other.
            shapes = map(static_shape, specialize(op, operands).infer_shapes() or ())
            for result, sizes in zip(op.results, shapes, strict=False):
                if sizes is not None and sizes != stored_sizes(result):
                    default = {DEFAULT_SHAPE: I64_ARRAY.encode(sizes)}
                    set_tensor_metadata(result, {**tensor_metadata(result), **default})
