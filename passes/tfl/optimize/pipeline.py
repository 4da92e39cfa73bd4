"""The standard pipeline for models."""

from dataclasses import dataclass

from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.tfl.targets import XNNPACK
from edgeir.passes import NamedPipeline, PatternPass
from edgeir.passes.manager.options import format_options
from edgeir.passes.manager.registry import BUILT_IN
from edgeir.passes.rewrite.pattern_set import pattern_name
from edgeir.passes.tfl.keep_targets import KeepTargets
from edgeir.passes.tfl.optimize.latency.growth import LimitGrowth

_INLINE, _LATENCY = "tfl-inline-composites", "tfl-reduce-latency"
"""These run only for XNNPACK."""

# Reshapes move last, so that none comes between ops that could be fused.
_ROUND = (
    "canonicalize",
    "cse",
    "fold-constants",
    "tfl-fuse-windows",  # while the padding of a dilation is as the converter wrote it
    "tfl-fuse-formulas",  # before arithmetic is regrouped or fused
    "tfl-fold-shapes",
    "tfl-simplify-arithmetic",
    "tfl-group-queries",  # while the keys are still repeated by a broadcast
    _LATENCY,  # before a change of layout spreads over the ops around a shuffle
    "tfl-propagate-transposes",
    "tfl-simplify-transposes",
    "tfl-fuse-affine",
    "tfl-fuse-matmuls",
    "tfl-fold-scales",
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
    target: tuple[str, ...] = ()
    """The runtimes to keep, by name or as TOML files; by default, all that the model fits.
    With `xnnpack` it aims at latency, and may add operators and 5% of the file's size."""
    new_ops: bool = True
    """Whether kinds of operator may come in that the model does not have."""
    disable_patterns: tuple[str, ...] = ()
    """Patterns to leave out of every pass, by name."""

    def __post_init__(self) -> None:
        steps = (_INLINE, *_ROUND)
        for name in self.disable_patterns:
            if name not in (names := [each for step in steps for each in _patterns_of(step)]):
                hint = did_you_mean(name, names)
                raise ValueError(f"'{self.name}' has no pattern '{name}'{hint}")

    def passes(self) -> str:
        keep = KeepTargets.name + format_options(KeepTargets(self.target, self.new_ops))
        if XNNPACK.name in self.target:
            rounds = self._repeated(*_ROUND)
            rewrites = f"{LimitGrowth.name}({self._configured(_INLINE)},{rounds})"
        else:
            rewrites = self._repeated(*(step for step in _ROUND if step != _LATENCY))
        mend = "tfl-avoid-hazards" if self.new_ops else "tfl-avoid-hazards{new-transposes=false}"
        return f"{keep}({rewrites},dce,{mend})"

    def _repeated(self, *steps: str) -> str:
        passes = ",".join(map(self._configured, steps))
        return f"fixpoint{{max-iterations={self.max_iterations}}}({passes})"

    def _configured(self, step: str) -> str:
        disabled = ",".join(name for name in self.disable_patterns if name in _patterns_of(step))
        options = [f"disable-patterns={disabled}"] * bool(disabled)
        options += ["prefer-constants"] * (step == "tfl-guard-ranks" and not self.new_ops)
        return f"{step}{{{' '.join(options)}}}" if options else step


def _patterns_of(step: str) -> list[str]:
    entry = BUILT_IN[step]()
    return list(map(pattern_name, entry.all_patterns())) if issubclass(entry, PatternPass) else []
