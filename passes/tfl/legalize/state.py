"""Where the state of an unrolled op lives from one call to the next."""

from dataclasses import dataclass
from itertools import count

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core.constraints import STRING
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.staging import building
from edgeir.dialects.tfl.companions import ResourceType
from edgeir.passes.common.symbols import SymbolUses
from edgeir.passes.rewrite.rewriter import place_like
from edgeir.passes.tfl.legalize.tensors import zeros


@dataclass(frozen=True)
class State:
    value: SSAValue
    """At the start of a call."""
    handle: SSAValue | None

    def keep(self, value: SSAValue) -> None:
        if self.handle is not None:
            tfl.assign_variable(self.handle, value)


class Variables:
    """Makes resource variables, since only recurrent ops can write a variable tensor."""

    def __init__(self, module: ModuleOp, stateless: bool) -> None:
        self._module, self._stateless = module, stateless
        taken = {op.shared_name.data for op in module.walk() if isinstance(op, tfl.VarHandleOp)}
        self._names = (name for n in count() if (name := f"lstm_state_{n}") not in taken)
        self._made: dict[str, tuple[Attribute, tuple[int, ...]]] = {}

    def state(self, element: Attribute, shape: tuple[int, ...]) -> State:
        """State that starts at zero."""
        if self._stateless:
            return State(zeros(element, shape), None)
        name = next(self._names)
        self._made[name] = element, shape
        handle = _handle(name)
        return State(tfl.read_variable(handle, result_type=tensor_type(element, shape)), handle)

    def add_initializers(self) -> None:
        """Let each function zero the variables that it has been given, when it first runs."""
        taken = set(SymbolUses(self._module).symbols)
        symbols = (name for n in count() if (name := f"init_lstm_state_{n}") not in taken)
        for function in [op for op in self._module.ops if isinstance(op, FuncOp)]:
            used = (
                op.shared_name.data for op in function.walk() if isinstance(op, tfl.VarHandleOp)
            )
            if names := [name for name in used if name in self._made]:
                self._initialize(function, names, next(symbols))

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
