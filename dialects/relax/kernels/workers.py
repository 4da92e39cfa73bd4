"""Simulated workers, and the ops that pass tensors between them.

All workers run the program on the same inputs, so one array stands for all of theirs until an op
hands out shards. From there on each op runs once for each worker, until the shards are gathered.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute, kernel

Configure = TypeVar("Configure", bound=Callable[..., Execute])


class PerWorker(np.ndarray[Any, Any]):
    """Worker 0's array, which is what a caller sees. It also holds those of all workers."""

    arrays: Sequence[Array] = ()


def _joined(values: Sequence[Any]) -> Any:
    """One value for those of all workers. Tuples stay tuples, so that they need no kernels."""
    if isinstance(values[0], tuple):
        return tuple(map(_joined, zip(*values, strict=True)))
    arrays = [np.asarray(value) for value in values]
    joined = arrays[0].view(PerWorker)
    joined.arrays = arrays
    return joined


def _on_worker(value: Any, worker: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_on_worker(field, worker) for field in value)
    return value.arrays[worker] if _worker_counts(value) else value


def _worker_counts(value: Any) -> set[int]:
    """The worker counts in a value; empty for one that all workers share."""
    if isinstance(value, tuple):
        return {count for field in value for count in _worker_counts(field)}
    return {len(value.arrays)} if isinstance(value, PerWorker) and value.arrays else set()


def _one_count(counts: set[int]) -> int:
    if len(counts) > 1:
        raise ValueError(f"the numbers of workers differ: {sorted(counts)}")
    return min(counts)


def on_each_worker(configure: Configure) -> Configure:
    """Register the kernel of an op that each worker runs on its own."""

    @wraps(configure)
    def configure_for_all(*arguments: Any) -> Execute:
        execute = configure(*arguments)

        def execute_on_all(*operands: Any) -> Any:
            try:
                if not (counts := _worker_counts(operands)):
                    return execute(*operands)
                workers = range(_one_count(counts))
                return _joined([execute(*_on_worker(operands, worker)) for worker in workers])
            except TypeError as fault:  # NumPy's way to refuse a dtype, which types may leave open
                raise ValueError(str(fault)) from fault

        return execute_on_all

    kernel(configure_for_all)
    return configure


@kernel
def shard(op: relax.ScatterFromWorker0Op | relax.RedistributeReplicaToShardOp) -> Execute:
    count, axis = op.option("num_workers"), op.option("axis")
    from_first = isinstance(op, relax.ScatterFromWorker0Op)

    def execute(x: Array) -> Any:
        workers = range(_one_count(_worker_counts(x) | {count}))
        if x.shape[axis] % count:
            raise ValueError(f"a dim of {x.shape[axis]} cannot be shared among {count} workers")
        return _joined(
            [np.split(_on_worker(x, 0 if from_first else w), count, axis)[w] for w in workers]
        )

    return execute


@kernel
def allgather(op: relax.AllgatherOp) -> Execute:
    count = op.option("num_workers")

    def execute(x: Array) -> Any:
        total = min(_worker_counts(x), default=count)
        if total % count if op.option("in_group") else total != count:
            raise ValueError(f"it gathers from {count} workers, but there are {total}")
        groups = [
            np.concatenate([_on_worker(x, first + member) for member in range(count)])
            for first in range(0, total, count)
        ]
        return groups[0] if total == count else _joined([groups[w // count] for w in range(total)])

    return execute
