"""Specialising a program for given sizes."""

from dataclasses import dataclass, field

from xdsl.dialects.builtin import ModuleOp
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.diagnostics import did_you_mean, error, op_error
from edgeir.dialects.core.symbols import is_private
from edgeir.dialects.relax.relations import substituted
from edgeir.dialects.relax.struct_info import symbols_of
from edgeir.passes import Pass, PassContext
from edgeir.passes.relax.infer import infer_struct_info
from edgeir.passes.relax.retyping import relax_functions, set_type, substitute_in, update_signature


@dataclass(frozen=True)
class BindSymbols(Pass):
    """Gives symbols a size in every public function, and infers what follows: `{n=1 h=224}`.

    A private function's symbols are its own, and stay.
    """

    name = "relax-bind-symbols"
    anchor = ModuleOp.name

    sizes: dict[str, int] = field(default_factory=dict)
    """Each option is the name of a symbol, with its size."""

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        functions = [f for f in relax_functions(op) if not is_private(f)]
        values = [value for function in functions for value in function.args]
        results = [value for f in functions for inner in f.walk() for value in inner.results]
        known = symbols_of(*{value.type for value in (*values, *results)})
        for name in sorted(self.sizes.keys() - known):
            hint = did_you_mean(name, known) or f"; there are: {', '.join(sorted(known)) or 'none'}"
            raise error(f"no public function has the symbol '{name}'{hint}", op)
        for name, size in self.sizes.items():
            if not 0 <= size < 2**63:
                raise error(f"'{name}' cannot have the size {size}", op)
        for function in functions:
            for inner in function.walk():
                try:
                    for argument in function.args if inner is function else ():
                        set_type(argument, substituted(argument.type, self.sizes))
                    substitute_in(inner, self.sizes)
                except VerifyException as fault:
                    raise op_error(inner, str(fault)) from None
                except ZeroDivisionError:
                    raise op_error(inner, "has a dim that divides by zero") from None
            update_signature(function)
        infer_struct_info(op, shared)
