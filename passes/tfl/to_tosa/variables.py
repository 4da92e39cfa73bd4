"""Resource variables. What a model's initialiser assigns becomes their initial value."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import ModuleOp, f16, f32, i8, i32
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import Array, DiagnosticError, dtype_of, element_of, static_shape
from edgeir.dialects.core.constants import constant_ints, is_variable
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.evaluation.evaluator import initial_state
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.dialects.core.symbols import (
    SymbolUses,
    find_callee,
    fresh_names,
    is_public,
    ops_run_by,
    public_functions,
)
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.dialects.tfl.ops.state import RandomOp
from edgeir.passes import decline, known, pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.rewrite.rewriter import place_like
from edgeir.passes.tfl.to_tosa.build import cast, reshaped
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_type, objection_to

Access = tfl.ReadVariableOp | tfl.AssignVariableOp

_HELD = (i8, f16, f32)
"""What TOSA's variables hold. Other integers and booleans are held as the bytes of an i32."""
_BYTE_SHIFTS = (0, 8, 16, 24)


@dataclass
class _Variable:
    type: Attribute
    """The converted type of what it holds."""
    initial: Array | None = None
    declaration: tosa.VariableOp | None = None


def _identity(op: Access) -> Hashable | None:
    """What names the variable; None if its handle is handed over by a loop or a call."""
    if isinstance(handle := op.resource_id.owner, tfl.VarHandleOp):
        return handle.variable_key
    return constant_ints(op.resource_id)


def _contents(op: Access) -> SSAValue:
    return op.output if isinstance(op, tfl.ReadVariableOp) else op.value


def _is_own_state(value: SSAValue) -> bool:
    return is_variable(value) and value.has_one_use() and static_shape(shape_of(value)) is not None


def _accesses(root: Operation) -> Iterator[Access]:
    return (op for op in ops_run_by(root) if isinstance(op, Access))


class Variables:
    """Declares a module's variables, and erases the initialisers that it can run beforehand."""

    def __init__(self, module: ModuleOp) -> None:
        self._variables: dict[Hashable, _Variable] = {}
        self._changing: set[Hashable] = set()
        self.refusals: dict[Operation, str] = {}
        first: dict[Hashable, Operation] = {}
        for op in module.walk():
            if isinstance(op, Access) and (identity := _identity(op)) is not None:
                type = converted_type(_contents(op).type)
                first.setdefault(identity, op)
                if self._variables.setdefault(identity, _Variable(type)).type != type:
                    self._changing.add(identity)
            elif isinstance(op, RecurrentOp):
                for state in filter(_is_own_state, (op.operands[index] for index in op.STATE)):
                    first[state] = op
                    type = converted_type(state.type)
                    self._variables[state] = _Variable(type, initial_state(state))
        self._run_initializers(module)
        names = fresh_names("variable_", set(SymbolUses(module).symbols))
        used = {_identity(op) for op in module.walk() if isinstance(op, Access)}
        used |= {identity for identity in first if isinstance(identity, SSAValue)}
        declarations = []
        for identity, variable in self._variables.items():
            if identity in used and not objection_to(variable.type):
                variable.declaration = _declaration(next(names), variable)
                place_like(variable.declaration, first[identity])
                declarations.append(variable.declaration)
        Rewriter.insert_op(declarations, InsertPoint.at_start(module.body.block))

    def declaration(self, op: Access) -> tosa.VariableOp:
        identity = known(_identity(op), "its variable is not known until the model runs")
        require(identity not in self._changing, "its variable changes its shape or its type")
        return self._declared(identity)

    def state(self, tensor: SSAValue) -> tosa.VariableOp:
        """The variable in place of a variable tensor, which holds the state of a recurrent op."""
        require(tensor in self._variables, "its state is not a variable tensor of its own")
        return self._declared(tensor)

    def _declared(self, identity: Hashable) -> tosa.VariableOp:
        variable = self._variables[identity]
        if variable.declaration is None:
            decline(str(objection_to(variable.type)))
        return variable.declaration

    def _run_initializers(self, module: ModuleOp) -> None:
        calls = [op for op in module.walk() if isinstance(op, tfl.CallOnceOp)]
        if not calls:
            return
        unused = set(SymbolUses(module).unused())
        if reason := _why_not_beforehand(module, calls) or self._run(calls[0]):
            self.refusals = dict.fromkeys(calls, reason)
            return
        for call in calls:
            Rewriter.erase_op(call)
        for function in set(SymbolUses(module).unused()) - unused:
            Rewriter.erase_op(function)

    def _run(self, call: tfl.CallOnceOp) -> str | None:
        initializer = find_callee(call, call.option("session_init_function"))
        assert initializer is not None
        if any(isinstance(op, RandomOp) for op in ops_run_by(initializer)):
            return "its function draws random numbers"
        assigned: list[tuple[Operation, Array]] = []
        try:
            _RecordingEvaluator(assigned).run(initializer)
        except DiagnosticError as failure:
            return f"in its function, {failure.diagnostics[0].message}"
        for op, array in assigned:
            assert isinstance(op, tfl.AssignVariableOp)
            if (identity := _identity(op)) is None:
                return "its function assigns a variable that is not known until it runs"
            self._variables[identity].initial = array
        return None


class _RecordingEvaluator(Evaluator):
    def __init__(self, assigned: list[tuple[Operation, Array]]) -> None:
        super().__init__()
        self._assigned = assigned

    def configure(self, op: Operation) -> Execute:
        execute = super().configure(op)
        if not isinstance(op, tfl.AssignVariableOp):
            return execute

        def assign(handle: Array, value: Array) -> None:
            self._assigned.append((op, value))
            execute(handle, value)

        return assign


def _why_not_beforehand(module: ModuleOp, calls: list[tfl.CallOnceOp]) -> str | None:
    """Why the initialiser might run after a variable is used; None if it always comes first."""
    if len({call.option("session_init_function") for call in calls}) > 1:
        return "the model has several initialisers"
    if not all(isinstance(f := call.parent_op(), FuncOp) and is_public(f) for call in calls):
        return "it is inside a loop, a branch or a private function"
    for function in public_functions(module):
        ops = function.body.ops if function.body.blocks else ()
        first = next((op for op in ops if op in calls or any(_accesses(op))), None)
        if first is not None and first not in calls:
            return f"@{function.sym_name.data} uses a variable before it"
    return None


def _declaration(name: str, variable: _Variable) -> tosa.VariableOp:
    element, shape = element_of(variable.type), static_shape(shape_of(variable.type)) or ()
    # LiteRT refuses to read a variable that nothing has been assigned to, so any start will do.
    initial = np.zeros(shape) if variable.initial is None else variable.initial
    initial = initial.astype(dtype_of(element)).reshape(shape)
    if element not in _HELD:
        element, initial = i8, initial.astype("<i4").reshape(-1, 1).view(np.int8)
    return tosa.variable(name, tensor_type(element, initial.shape), initial)


def read(variable: tosa.VariableOp, like: SSAValue) -> SSAValue:
    """What the variable holds, in the converted type of a `tfl` value."""
    element = element_of(converted_type(like.type))
    x = tosa.variable_read(name=variable.sym_name.data, result_type=variable.tensor_type)
    if element in _HELD:
        return x
    fields = tosa.logical_left_shift(tosa.bitwise_and(cast(x, i32), 0xFF), _BYTE_SHIFTS)
    return reshaped(cast(tosa.reduce_sum(fields, axis=1), element), static_dims(like))


def write(variable: tosa.VariableOp, x: SSAValue) -> None:
    if element_of(x) not in _HELD:
        x = cast(tosa.logical_right_shift(reshaped(cast(x, i32), (-1, 1)), _BYTE_SHIFTS), i8)
    tosa.variable_write(x, name=variable.sym_name.data)


@pattern
def lower_read(op: tfl.ReadVariableOp, variables: Variables) -> SSAValue:
    """read_variable  =>  variable_read"""
    return read(variables.declaration(op), op.output)


@pattern
def lower_assign(op: tfl.AssignVariableOp, variables: Variables) -> list[SSAValue]:
    """assign_variable  =>  variable_write"""
    write(variables.declaration(op), converted(op.value))
    return []


PATTERNS = (lower_read, lower_assign)
