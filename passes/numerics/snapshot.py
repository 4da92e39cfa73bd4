"""The program as a pass found it, and what it computed then."""

from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.fingerprint import Fingerprint, fingerprint
from edgeir.dialects.core.symbols import entry_points, symbol_name, symbols_used
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.core.verify import is_valid
from edgeir.passes.manager.siblings import Census, siblings_token
from edgeir.passes.numerics.baseline import Baseline
from edgeir.passes.numerics.records import Records


class Snapshot:
    """A copy of the program, with its baseline.

    Without a baseline, the copy is run once something asks for one. A pipeline that changes nothing
    then costs no evaluation. Under `func.func(...)`, the work for a pass is that for its function.
    """

    def __init__(self, module: Operation, seed: int, baseline: Baseline | None) -> None:
        assert isinstance(module, ModuleOp)
        copies: dict[Any, Any] = {}
        self._program, self.module = module, module.clone(copies)
        self._outline = Fingerprint([module]), list(module.ops)
        self._states = {op: fingerprint(op) for op in module.ops}
        self._copies = dict(zip(module.ops, self.module.ops, strict=True))
        self._latest: tuple[object, Operation] = None, module
        """The op of the last pass that was found to match, after its `siblings_token`."""
        self.functions, self._seed = entry_points(self.module), seed
        if baseline is None:
            self._originals = {copy: value for value, copy in copies.items()}
            self._originals |= zip(self.module.walk(), module.walk(), strict=True)
        else:
            self.baseline, baseline.copies = baseline, self.functions

    @cached_property
    def baseline(self) -> Baseline:
        baseline = Baseline(seed=self._seed).add_all(self.module)
        baseline.move(self._originals)
        baseline.copies = self.functions
        return baseline

    @cached_property
    def records(self) -> Records:
        return Records(self.baseline.calls())

    def matches(self, op: Operation) -> bool:
        """Whether the program is still the same. `op` is what the present pass runs on."""
        if self._is_confined_to(op):
            is_same = all(self._states[each] == fingerprint(each) for each in {op, self._latest[1]})
        else:
            module = self._program
            is_same = (
                module.is_ancestor(op)
                and self._outline == (Fingerprint([module]), list(module.ops))
                and all(state == fingerprint(each) for each, state in self._states.items())
            )
        if is_same:
            self._latest = siblings_token(op), op
        return is_same

    def _is_confined_to(self, op: Operation) -> bool:
        """Whether only this op, and that of the last match, can have changed."""
        token = siblings_token(op)
        is_whole = op in self._states and self._program.body.block.last_op in self._states
        return token is not None and token is self._latest[0] and is_whole

    def follow_function(self, op: Operation, tolerance: Tolerance) -> bool:
        """Take over a change to one function, if that is all, and it leaves nothing to report."""
        name, copy = symbol_name(op), self._copies.get(op)
        if copy is None or not (
            isinstance(op, FuncOp)
            and self._is_confined_to(op)
            and self._latest[1] is op
            and copy is self.functions.get(name, op)
            and name in entry_points(op)
            and not Census(symbols_used, self._program)[name]
            and is_valid(op)
            and self.baseline.follow_function(name, op, tolerance)
        ):
            return False
        self._copies[op] = self.functions[name] = op.clone()
        Rewriter.replace_op(copy, self._copies[op])
        self._states[op] = fingerprint(op)
        self.records.renew(name, self.baseline.trials[name])
        return True
