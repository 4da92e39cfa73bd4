"""Kernels for shapes, tuples, casts and calls. All devices share the host's memory."""

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core import dtype_of, kernel
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.relax.dtypes import ELEMENTS
from edgeir.dialects.relax.runtime import bind
from edgeir.dialects.relax.symbolic import Expr, evaluate


@kernel
def _shape(op: relax.ShapeOp, evaluator: Evaluator) -> Execute:
    dims = op.option("values")
    return lambda: np.array([evaluate(dim, evaluator.symbols) for dim in dims], np.int64)


@kernel
def _shape_of(op: relax.ShapeOfOp) -> Execute:
    return lambda x: np.array(x.shape, np.int64)


@kernel
def _prim_value(op: relax.PrimValueOp, evaluator: Evaluator) -> Execute:
    value, dtype = op.option("value"), dtype_of(ELEMENTS[op.infer().dtype])
    if isinstance(value, Expr):
        return lambda: np.array(evaluate(value, evaluator.symbols), dtype)
    return lambda: np.array(value, dtype)


@kernel
def _tuple(op: relax.TupleOp) -> Execute:
    return lambda *fields: fields


@kernel
def _tuple_get_item(op: relax.TupleGetItemOp) -> Execute:
    index = op.option("index")
    return lambda fields: fields[index]


@kernel
def _to_vdevice(op: relax.ToVdeviceOp) -> Execute:
    return lambda data: data


@kernel
def _match_cast(op: relax.MatchCastOp, evaluator: Evaluator) -> Execute:
    def execute(value: object) -> object:
        bind(op.result_types, [value], evaluator.symbols)
        return value

    return execute


@kernel
def _call(op: relax.CallOp, evaluator: Evaluator) -> Execute:
    body = evaluator.callee(op, op.option("callee"))

    def execute(*args: object) -> object:
        results = body(*args)
        return results[0] if len(results) == 1 else tuple(results)

    return execute
