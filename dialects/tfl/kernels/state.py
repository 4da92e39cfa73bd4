"""Resource variables and hash tables. A handle is a number, under which the evaluator keeps one."""

from typing import Any

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel, shape_of, static_shape
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.tfl.ops.state import OpensResource


def _handle(op: OpensResource, number: int) -> Execute:
    handle = np.full(static_shape(shape_of(op.output)) or (), number, np.int32)
    return lambda: handle


def _variables(evaluator: Evaluator) -> dict[int, Array]:
    variables: dict[int, Array] = evaluator.state.setdefault(tfl.AssignVariableOp, {})
    return variables


def _tables(evaluator: Evaluator) -> dict[int, dict[Any, Any]]:
    tables: dict[int, dict[Any, Any]] = evaluator.state.setdefault(tfl.HashtableImportOp, {})
    return tables


@kernel
def var_handle(op: tfl.VarHandleOp, evaluator: Evaluator) -> Execute:
    numbers = evaluator.state.setdefault(tfl.VarHandleOp, {})
    return _handle(op, numbers.setdefault(op.variable_key, len(numbers)))


@kernel
def assign_variable(op: tfl.AssignVariableOp, evaluator: Evaluator) -> Execute:
    variables = _variables(evaluator)

    def execute(handle: Array, value: Array) -> None:
        # A copy, since the caller may go on to change an input.
        variables[handle.item()] = stored = value.copy()
        stored.flags.writeable = False

    return execute


@kernel
def read_variable(op: tfl.ReadVariableOp, evaluator: Evaluator) -> Execute:
    variables, dtype = _variables(evaluator), dtype_of_value(op.output)

    def execute(handle: Array) -> Array:
        if (value := variables.get(handle.item())) is None:
            raise ValueError("nothing has been assigned to the variable")
        if value.dtype != dtype:
            raise ValueError(f"the variable holds {value.dtype}, not {dtype}")
        return value

    return execute


@kernel
def hashtable(op: tfl.HashtableOp) -> Execute:
    return _handle(op, op.option("table_id"))


@kernel
def hashtable_import(op: tfl.HashtableImportOp, evaluator: Evaluator) -> Execute:
    tables = _tables(evaluator)

    def execute(handle: Array, keys: Array, values: Array) -> None:
        if handle.item() not in tables:
            # Backwards, so that the first of equal keys counts.
            pairs = zip(keys.ravel()[::-1].tolist(), values.ravel()[::-1].tolist(), strict=True)
            tables[handle.item()] = dict(pairs)

    return execute


@kernel
def hashtable_find(op: tfl.HashtableFindOp, evaluator: Evaluator) -> Execute:
    tables = _tables(evaluator)

    def execute(handle: Array, keys: Array, default: Array) -> Array:
        if (table := tables.get(handle.item())) is None:
            raise ValueError("nothing has been imported into the table")
        found = np.frompyfunc(table.get, 2, 1)(keys.ravel(), default.ravel()[:1])
        return np.asarray(found, default.dtype).reshape(keys.shape)

    return execute


@kernel
def hashtable_size(op: tfl.HashtableSizeOp, evaluator: Evaluator) -> Execute:
    tables = _tables(evaluator)
    return lambda handle: np.array([len(tables.get(handle.item(), ()))], np.int64)
