"""The standard pipeline for models."""

from dataclasses import dataclass

from edgeir.passes import NamedPipeline

# Reshapes move last, so that none comes between ops that could be fused.
_ROUND = (
    "canonicalize",
    "cse",
    "fold-constants",
    "tfl-fuse-windows",  # while the margins of a dilation are as the converter wrote them
    "tfl-fuse-formulas",  # before arithmetic is regrouped or fused
    "tfl-fold-shapes",
    "tfl-simplify-arithmetic",
    "tfl-propagate-transposes",
    "tfl-simplify-transposes",
    "tfl-fuse-affine",
    "tfl-fuse-matmuls",
    "tfl-fuse-activations",
    "tfl-fuse-broadcasts",
    "tfl-simplify-slices",
    "tfl-merge-concatenations",
    "tfl-simplify-reshapes",
    "tfl-guard-ranks",
)


@dataclass(frozen=True)
class Optimize(NamedPipeline):
    """Runs the rewrites that keep a model's results and interface, until none is left."""

    name = "tfl-optimize"

    max_iterations: int = 100
    """The rounds after which a model that still changes is an error."""

    def passes(self) -> str:
        rounds = f"fixpoint{{max-iterations={self.max_iterations}}}({','.join(_ROUND)})"
        return f"{rounds},dce,tfl-avoid-hazards"
