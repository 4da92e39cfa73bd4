"""Where the state of an unrolled op lives from one call to the next."""

import math

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core.constraints import STRING
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.staging import building
from edgeir.dialects.core.symbols import SymbolUses, fresh_names
from edgeir.dialects.tfl.companions import ResourceType
from edgeir.dialects.tfl.targets import Target
from edgeir.passes import require
from edgeir.passes.rewrite.rewriter import place_like
from edgeir.passes.tfl.legalize.builders import require_small, zeros

STATE_OPERATORS = frozenset({"var_handle", "read_variable", "assign_variable", "call_once"})


class Variables:
    """Makes resource variables, since only recurrent ops can write a variable tensor.

    They are made even if they are not to last. So every replacement keeps the program's meaning,
    and `finish` alone changes it.
    """

    def __init__(self, module: ModuleOp, target: Target, *, are_lasting: bool) -> None:
        self._module, self._are_lasting = module, are_lasting
        self._lacking = sorted(name for name in STATE_OPERATORS if not target.takes(name))
        taken = {op.shared_name.data for op in module.walk() if isinstance(op, tfl.VarHandleOp)}
        self._names = fresh_names("lstm_state_", taken)
        self._made: dict[str, tuple[Attribute, tuple[int, ...]]] = {}

    def new(self, element: Attribute, shape: tuple[int, ...]) -> tuple[SSAValue, SSAValue]:
        """The handle of a variable that starts at zero, and what it holds."""
        require(
            not (self._are_lasting and self._lacking),
            f"it needs {', '.join(self._lacking)} to keep its state, or the option 'stateless'",
        )
        require_small(math.prod(shape))
        name = next(self._names)
        self._made[name] = element, shape
        handle = _handle(name)
        return handle, tfl.read_variable(handle, result_type=tensor_type(element, shape))

    def finish(self) -> bool:
        """Give the variables their first values, or drop them. True if state has been dropped."""
        symbols = fresh_names("init_lstm_state_", set(SymbolUses(self._module).symbols))
        has_dropped = False
        for function in [op for op in self._module.ops if isinstance(op, FuncOp)]:
            handles = [op for op in function.walk() if isinstance(op, tfl.VarHandleOp)]
            handles = [op for op in handles if op.shared_name.data in self._made]
            if not self._are_lasting:
                for handle in handles:
                    self._drop(handle)
                    has_dropped = True
            elif handles:
                self._initialize(function, [op.shared_name.data for op in handles], next(symbols))
        return has_dropped

    def _drop(self, handle: tfl.VarHandleOp) -> None:
        for user in [use.operation for use in handle.output.uses]:
            if isinstance(user, tfl.ReadVariableOp):
                start = zeros(*self._made[handle.shared_name.data]).owner
                assert isinstance(start, Operation)
                place_like(start, user)
                Rewriter.replace_op(user, start)
            else:
                Rewriter.erase_op(user)
        Rewriter.erase_op(handle)

    def _initialize(self, function: FuncOp, names: list[str], symbol: str) -> None:
        body = Block()
        with building(body):
            for name in names:
                tfl.assign_variable(_handle(name), zeros(*self._made[name]))
        body.add_op(ReturnOp())
        initializer = FuncOp(symbol, ((), ()), Region(body), "private")
        call = tfl.CallOnceOp.create(properties={"session_init_function": STRING.encode(symbol)})
        for op in (call, *initializer.walk()):
            place_like(op, function)
        self._module.body.block.add_op(initializer)
        Rewriter.insert_op(call, InsertPoint.at_start(function.body.blocks[0]))


def _handle(name: str) -> SSAValue:
    return tfl.var_handle(shared_name=name, result_type=tensor_type(ResourceType(), ()))
