"""Refining struct info, through functions and their calls."""

from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.symbols import SymbolUses, is_private
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.calls import callee_name
from edgeir.dialects.relax.relations import map_shapes
from edgeir.dialects.relax.struct_info import merged
from edgeir.dialects.relax.symbolic import symbols_in
from edgeir.passes import Pass, PassContext
from edgeir.passes.relax.retyping import relax_functions, set_type, update_signature


class InferStructInfo(Pass):
    """Adds what the rules infer to each stated type, and to the results of functions and calls.

    A private function's parameter also learns what all its calls pass, short of their symbols.
    """

    name = "relax-infer-struct-info"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        infer_struct_info(op, shared)


def infer_struct_info(module: ModuleOp, shared: PassContext) -> None:
    uses, functions = SymbolUses(module), relax_functions(module)
    # A recursive function's types could grow without end, so its calls stay as they are stated.
    recursive = {f.sym_name.data for f in functions if f in uses.reachable([f])}
    while True:
        refined = 0
        for function in functions:
            if function.sym_name.data not in recursive:
                refined += _refine_parameters(function, module)
            ops = [op for op in function.walk() if isinstance(op, RelaxOp)]
            refined += sum(_refine_result(op) for op in ops if callee_name(op) not in recursive)
            update_signature(function)
        if not refined:
            return
        shared.count("refined types", refined)


def _refine_parameters(function: func.FuncOp, module: ModuleOp) -> int:
    if not is_private(function):
        return 0
    calls = [op for op in module.walk() if callee_name(op) == function.sym_name.data]
    refined = 0
    for parameter in function.args:
        passed = {_without_symbols(call.operands[parameter.index].type) for call in calls}
        if len(passed) == 1:
            refined += set_type(parameter, merged(parameter.type, passed.pop()) or parameter.type)
    return refined


def _without_symbols(type: Attribute) -> Attribute:
    return map_shapes(type, lambda dims: len(dims) if symbols_in(*dims) else dims)


def _refine_result(op: RelaxOp) -> bool:
    try:
        op.verify_inputs()
        inferred = op.infer_type()
        stated = op.checked_result(op.result.type, inferred)
    except (VerifyException, ArithmeticError) as fault:
        raise op_error(op, str(fault)) from None
    return set_type(op.result, merged(stated, inferred) or stated)
