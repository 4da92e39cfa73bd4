"""Shape inference for whole models, by the rules of their ops."""

from xdsl.dialects.builtin import ModuleOp

from edgeir.passes import Pass, PassContext
from edgeir.passes.tfl.shapes.inference.callees import unshared_callees
from edgeir.passes.tfl.shapes.inference.cfg import CFG
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.shapes.inference.store import store_shapes


class InferShapes(Pass):
    """Gives each tensor the most exact shape that follows from those of the inputs.

    It changes types and default sizes, and no operator.
    """

    name = "tfl-infer-shapes"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        with unshared_callees(op):
            shared.count("changed types", store_shapes(ShapeSolver(CFG(op), {})))
