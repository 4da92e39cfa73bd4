"""The evaluator: configures every op that a function can reach, then runs them in order."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from xdsl.dialects.builtin import NoneType, SymbolRefAttr, UnrealizedConversionCastOp, i8
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.traits import ConstantLike, IsTerminator, MemoryEffectKind, get_effects

from edgeir.dialects.core import shapes
from edgeir.dialects.core.constants import (
    SplatElementsAttr,
    constant_attr,
    elements_property,
    elements_type,
    expanded_size,
    is_elements,
    is_variable,
    stored_array,
)
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, op_error
from edgeir.dialects.core.elements import Array, dtype_of, is_integer, storage_of
from edgeir.dialects.core.evaluation.kernel import Execute, Unsupported, find_kernel
from edgeir.dialects.core.evaluation.result_size import within_size
from edgeir.dialects.core.limits import MAX_BODIES_RUN, MAX_CALL_DEPTH, MAX_LOOP_TRIPS
from edgeir.dialects.core.liveness import Liveness
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.quant import AffineQuantizedType
from edgeir.dialects.core.symbols import call_totals, find_callee

Body = Callable[..., list[Array]]
"""A function or a region: takes its arguments' arrays, and gives those of its results."""
Observer = Callable[[Operation, Sequence[Any], float], None]
"""A callback that is given each op that has run, its results, and the seconds that it took."""


class MissingKernels(DiagnosticError):
    """Lists every op that cannot run. It is raised before any has."""


@dataclass(frozen=True)
class _Step:
    op: Operation
    execute: Execute
    dead_after: Sequence[SSAValue]


class Evaluator:
    """Runs the functions of one program. Variables keep their values from call to call."""

    def __init__(
        self, observer: Observer | None = None, record: dict[Any, Any] | None = None
    ) -> None:
        """`record` is filled with the first array that each value takes, and with the `symbols`
        of the first call of each function that has any."""
        self._record = record
        self.state: dict[Hashable, Any] = {}
        """What kernels share, such as resource variables."""
        self.symbols: dict[str, int] = {}
        """The sizes that symbols have in the function that is running."""
        self._observer = observer
        self._functions: dict[FuncOp, Body] = {}
        self._frames: list[dict[SSAValue, Any]] = []
        self._missing: list[Diagnostic] = []
        self.ops_without_kernel: list[Operation] = []
        self.bodies_run = 0
        """How many bodies of functions and loops the last call has run."""
        self.max_bodies = MAX_BODIES_RUN
        self._pending: deque[FuncOp] = deque()
        self._bodies: dict[FuncOp, Body] = {}
        self._callees: dict[Operation | None, dict[Operation, set[FuncOp]]] = {}
        """The functions that each op may run, by the op's parent."""

    def run(self, function: FuncOp, *inputs: Array) -> list[Array]:
        """Call a function."""
        body, self.bodies_run = self.prepare(function), 0
        # Overflow, NaN and infinity are results like any other.
        with np.errstate(all="ignore"):
            return body(*inputs)

    def prepare(self, function: FuncOp) -> Body:
        """Configure a function and all that it calls, or raise `MissingKernels`."""
        body = self._function(function)
        self._configure_pending()
        if self._missing:
            raise MissingKernels(*self._missing)
        ((_, calls),) = call_totals([function], self._certain_callees, cost=lambda _: 1)
        if calls >= MAX_BODIES_RUN:
            raise op_error(function, f"cannot run: it would make {MAX_BODIES_RUN} calls or more")
        return body

    def _certain_callees(self, function: FuncOp) -> list[FuncOp]:
        """Branches and loops depend on data, so they are counted as they run."""
        choices = self._callees.get(function, {}).values()
        return [callee for callees in choices if len(callees) == 1 for callee in callees]

    def callee(self, caller: Operation, symbol: str | SymbolRefAttr) -> Body:
        """The function that an op names, for its kernel to call."""
        if (function := find_callee(caller, symbol)) is None:
            raise Unsupported(f"there is no function {symbol}")
        self._callees.setdefault(caller.parent_op(), {}).setdefault(caller, set()).add(function)
        return self._function(function)

    def region(self, region: Region) -> Body:
        """A region of the op, for its kernel to run. It sees the values around it."""
        owner = region.parent
        assert owner is not None
        if len(region.blocks) != 1:
            raise Unsupported("only a body of one block can run")
        block, liveness = region.block, Liveness(owner)
        steps = [
            _Step(op, self._configure_or_record(op), liveness.dead_after(op))
            for op in block.ops
            if not op.has_trait(IsTerminator, value_if_unregistered=False)
        ]
        return lambda *arguments: self._run_block(block, steps, arguments)

    def loop(self, cond: Region, body: Region) -> Body:
        """Runs `body` on its own results, for as long as `cond` gives true for them."""
        holds, step = self.region(cond), self.region(body)

        def execute(*inputs: Array) -> list[Array]:
            values, trips = list(inputs), 0
            while holds(*values)[0].item():
                if trips == MAX_LOOP_TRIPS:
                    raise ValueError(f"the loop has not ended after {MAX_LOOP_TRIPS} trips")
                values, trips = step(*values), trips + 1
            return values

        return execute

    def configure(self, op: Operation) -> Execute:
        """The function that executes one op, or `Unsupported`."""
        if isinstance(op, CallOp):
            body = self.callee(op, op.callee)
            return (lambda *operands: body(*operands)[0]) if len(op.results) == 1 else body
        if is_stored_constant(op):
            try:
                return _constant(op.results[0])
            except ValueError as fault:
                raise op_error(op, f"cannot run: {fault}") from None
        if _casts_integers(op):
            dtype = dtype_of(shapes.element_of(op.results[0]))
            return lambda x: x.astype(dtype)
        if (configure := find_kernel(op)) is None:
            raise Unsupported("")
        execute = configure(op, self)
        return within_size(op, execute) if isinstance(op, TensorOp) and not op.regions else execute

    def _configure_or_record(self, op: Operation) -> Execute:
        try:
            execute = self.configure(op)
        except Unsupported as reason:
            detail = f": {reason}" if str(reason) else ""
            self._missing += op_error(op, f"has no kernel{detail}").diagnostics
            self.ops_without_kernel.append(op)
            return lambda *operands: None
        if any(map(is_variable, op.operands)) and not _may_write(op):
            # Its result may be a view, which must not change with the variable.
            return lambda *operands: execute(*map(_snapshot, operands))
        return execute

    def _function(self, function: FuncOp) -> Body:
        def call(*arguments: Array) -> list[Array]:
            if len(self._frames) > MAX_CALL_DEPTH:
                raise ValueError(f"calls nest more than {MAX_CALL_DEPTH} deep")
            self._configure_pending()
            outer, self.symbols = self.symbols, _bound_symbols(function, arguments)
            self._frames.append({})
            try:
                return self._bodies[function](*arguments)
            finally:
                if self.symbols and self._record is not None:
                    self._record.setdefault(function, self.symbols)
                self._frames.pop()
                self.symbols = outer

        if function not in self._functions:
            self._functions[function] = call
            self._pending.append(function)  # a long chain of calls must not recurse
        return self._functions[function]

    def _configure_pending(self) -> None:
        while self._pending:
            function = self._pending.popleft()
            try:
                self._bodies[function] = self.region(function.body)
            except Unsupported as reason:
                self._missing += op_error(function, f"cannot run: {reason}").diagnostics

    def _run_block(
        self, block: Block, steps: list[_Step], arguments: Sequence[Array]
    ) -> list[Array]:
        self.bodies_run += 1
        if self.bodies_run > self.max_bodies:
            raise ValueError(f"loops and calls have run {self.max_bodies} bodies, and go on")
        values = self._frames[-1]
        self._define(block.args, arguments)
        for step in steps:
            self._run_step(step, values)
            for value in step.dead_after:
                del values[value]
        returned = block.last_op.operands if block.last_op is not None else ()
        return [_snapshot(values[v]) if is_variable(v) else values[v] for v in returned]

    def _run_step(self, step: _Step, values: dict[SSAValue, Any]) -> None:
        start = perf_counter()
        results = execute_op(step.op, step.execute, [values[v] for v in step.op.operands])
        if self._observer is not None:
            self._observer(step.op, results, perf_counter() - start)
        self._define(step.op.results, results)

    def _define(self, values: Sequence[SSAValue], arrays: Sequence[Any]) -> None:
        self._frames[-1].update(zip(values, arrays, strict=True))
        if self._record is not None:
            for value, array in zip(values, arrays, strict=True):
                self._record.setdefault(value, array)


def _bound_symbols(function: FuncOp, arguments: Sequence[Any]) -> dict[str, int]:
    """The sizes that a call gives to symbols. Arguments that do not fit are a located error."""
    types, symbols = function.function_type.inputs.data, dict[str, int]()
    if symbolic := shapes.symbolic_runtime(types):
        try:
            symbolic.bind(types, arguments, symbols)
        except (ValueError, ArithmeticError) as fault:
            raise op_error(function, f"cannot run on these inputs: {fault}") from fault
    return symbols


def evaluate_op(op: Operation, operands: Sequence[Any]) -> list[Any]:
    """The results of one op on these arrays, from a fresh state. It may raise `Unsupported`."""
    with np.errstate(all="ignore"):
        return execute_op(op, Evaluator().configure(op), operands)


def execute_op(op: Operation, execute: Execute, operands: Sequence[Any]) -> list[Any]:
    """One result for each of the op's. Data that the kernel refuses is a located error."""
    try:
        returned = execute(*operands)
    except RecursionError:  # calls and regions, each within its own limit
        raise op_error(op, "cannot run: calls and regions nest too deeply") from None
    except (ValueError, IndexError, ArithmeticError, MemoryError) as fault:
        raise op_error(op, f"cannot run on these inputs: {fault}") from fault
    if not op.results:
        return []
    if len(op.results) == 1 and isinstance(type := op.results[0].type, shapes.SymbolicType):
        return [type.as_value(returned)]
    results = returned if isinstance(returned, (list, tuple)) else [returned]
    return [_as_value(value, result) for value, result in zip(op.results, results, strict=True)]


def _as_value(value: SSAValue, result: Any) -> Any:
    if isinstance(value.type, shapes.SymbolicType):
        return value.type.as_value(result)
    return None if isinstance(value.type, NoneType) else np.asarray(result)


def _casts_integers(op: Operation) -> bool:
    """Whether it is a conversion's cast between two ways to hold a tensor's stored integers."""
    if not isinstance(op, UnrealizedConversionCastOp) or {len(op.inputs), len(op.outputs)} != {1}:
        return False
    types = (*op.operand_types, *op.result_types)
    return all(shapes.is_tensor(t) and is_integer(storage_of(shapes.element_of(t))) for t in types)


def is_stored_constant(op: Operation) -> bool:
    """Whether the op holds its result as data, so that it needs no kernel."""
    has_elements = is_elements(op.properties.get(elements_property(op)))
    return has_elements and op.has_trait(ConstantLike, value_if_unregistered=False)


def _constant(value: SSAValue) -> Execute:
    """Gives a constant's data, or the one array that holds a variable from call to call."""
    if is_variable(value):
        array = initial_state(value)
    elif (attr := constant_attr(value)) is None:
        raise Unsupported("its data was elided")
    elif expanded_size(attr) and (value.uses or not isinstance(attr, SplatElementsAttr)):
        shapes.check_size([shapes.shape_of(elements_type(attr))])
        array = stored_array(value, attr).copy()  # BLAS takes no view that repeats an element
        array.flags.writeable = False
    else:
        array = stored_array(value, attr)
    return lambda: array


def initial_state(value: SSAValue) -> Array:
    element, shape = shapes.element_of(value), shapes.static_shape(shapes.shape_of(value))
    if shape is None:
        raise Unsupported("a variable needs a static shape")
    shapes.check_size([shape])
    # As in LiteRT, the op's data does not count, nor does any zero point but that of an i8.
    if isinstance(element, AffineQuantizedType) and element.storage_type == i8:
        return np.full(shape, np.array(element.zero_points[0]).astype(np.int8))
    return np.zeros(shape, dtype_of(element))


def _may_write(op: Operation) -> bool:
    effects = get_effects(op)
    return effects is None or any(effect.kind is MemoryEffectKind.WRITE for effect in effects)


def _snapshot(array: Array | None) -> Any:
    return None if array is None else array.copy()
