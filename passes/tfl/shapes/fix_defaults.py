"""Making a model's dynamic sizes static."""

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core import shape_of, static_shape
from edgeir.dialects.core.bookkeeping import stored_sizes
from edgeir.dialects.core.symbols import public_functions
from edgeir.passes import Pass, PassContext
from edgeir.passes.numerics.resized import CommonSizes
from edgeir.passes.tfl.shapes.inference.callees import unshared_callees
from edgeir.passes.tfl.shapes.resizer import Resizer


class SetDefaultSizes(Pass):
    """Fixes each dynamic size of the inputs at the one that the file stores, or else at 1."""

    name = "tfl-set-default-sizes"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        functions = public_functions(op)
        dynamic = [v for f in functions for v in f.args if static_shape(shape_of(v)) is None]
        if not dynamic:
            return
        for function in functions:
            shared.expect(function, CommonSizes())
        with unshared_callees(op):
            resizer = Resizer(op, functions, shared, evaluate=False)
            resizer.set_shapes({value: stored_sizes(value) for value in dynamic})
