"""Passes and named pipelines by name. Each is imported when it is first asked for."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any, ClassVar, TypeVar

from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.transforms import get_all_passes
from xdsl.utils.arg_spec import ArgSpecConvertible

from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.registry import installed_plugins


@dataclass(frozen=True)
class NamedPipeline(ArgSpecConvertible, ABC):
    """A pipeline under one name. Its dataclass fields are its options."""

    @abstractmethod
    def passes(self) -> str:
        """What it stands for, as `-p` takes it."""


@dataclass(frozen=True)
class Scope(ABC):
    """`name{options}(passes)`: an instrumentation that is part of a pipeline's text."""

    name: ClassVar[str]

    @abstractmethod
    def around(self, op: Operation) -> AbstractContextManager[Any]:
        """The `Instrumentation` for the passes in the parentheses, while they run on this op."""


Entry = type[ModulePass] | type[NamedPipeline]
Loader = Callable[[], Entry]
EntryT = TypeVar("EntryT", bound=Entry)

_PATHS = {
    "apply-pdl": "common.apply_pdl:ApplyPDL",
    "canonicalize": "common.canonicalize:Canonicalizer",
    "circle-decompose": "tfl.circle.decompose:Decompose",
    "circle-fuse-instance-norm": "tfl.circle.fuse_norms:FuseInstanceNorm",
    "circle-fuse-rms-norm": "tfl.circle.fuse_norms:FuseRmsNorm",
    "cse": "common.cse:CSE",
    "dce": "common.dce:DCE",
    "ethosu-expand-dma": "ethosu.dma:ExpandDma",
    "ethosu-fold-dma": "ethosu.dma:FoldDma",
    "ethosu-optimize-layout": "ethosu.optimize_layout:OptimizeLayout",
    "ethosu-partition": "ethosu.partition:Partition",
    "ethosu-remove-identities": "ethosu.remove_identities:RemoveIdentities",
    "ethosu-report": "ethosu.report:Report",
    "exo": "loco.exo:Exo",
    "fold-constants": "common.fold_constants:FoldConstants",
    "inline": "common.inline:Inliner",
    "loco-remove-forwards": "loco.simplify:RemoveForwards",
    "loco-reorder-decodes": "loco.reorder_decodes:ReorderDecodes",
    "loco-set-layout": "loco.set_layout:SetLayout",
    "loco-simplify-domain-conversions": "loco.simplify:SimplifyDomainConversions",
    "loco-simplify-reshapes": "loco.simplify:SimplifyReshapes",
    "loco-to-tfl": "loco.to_tfl:LocoToTfl",
    "print-liveness": "common.reports:PrintLiveness",
    "print-op-stats": "common.reports:PrintOpStats",
    "relax-bind-symbols": "relax.infer:BindSymbols",
    "relax-convert-layout": "relax.layout:ConvertLayout",
    "relax-decompose-ops": "relax.decompose:DecomposeOps",
    "relax-dedupe-struct-info": "relax.dedupe:DedupeStructInfo",
    "relax-infer-struct-info": "relax.infer:InferStructInfo",
    "relax-to-tfl": "relax.to_tfl:RelaxToTfl",
    "strip-debuginfo": "common.strip_debuginfo:StripDebugInfo",
    "symbol-dce": "common.dce:SymbolDCE",
    "tfl-avoid-hazards": "tfl.avoid_hazards:AvoidHazards",
    "tfl-check-target": "tfl.check_target:CheckTarget",
    "tfl-drop-quantize-pairs": "tfl.editing.change_precision:DropQuantizePairs",
    "tfl-extract": "tfl.editing.extract:Extract",
    "tfl-fold-scales": "tfl.optimize.latency.scales:FoldScales",
    "tfl-fold-shapes": "tfl.optimize.fold_shapes:FoldShapes",
    "tfl-fuse-activations": "tfl.optimize.fuse_activations:FuseActivations",
    "tfl-fuse-affine": "tfl.optimize.fuse_affine:FuseAffine",
    "tfl-fuse-biases": "tfl.optimize.fuse_affine:FuseBiases",
    "tfl-fuse-broadcasts": "tfl.optimize.fuse_broadcasts:FuseBroadcasts",
    "tfl-fuse-formulas": "tfl.optimize.fuse_formulas:FuseFormulas",
    "tfl-fuse-matmuls": "tfl.optimize.fuse_matmuls:FuseMatmuls",
    "tfl-fuse-rsqrt": "tfl.optimize.fuse_formulas:FuseRsqrt",
    "tfl-fuse-squared-difference": "tfl.optimize.fuse_formulas:FuseSquaredDifference",
    "tfl-fuse-windows": "tfl.optimize.fuse_windows:FuseWindows",
    "tfl-group-queries": "tfl.optimize.latency.attention:GroupQueries",
    "tfl-guard-ranks": "tfl.optimize.guard_ranks:GuardRanks",
    "tfl-infer-shapes": "tfl.shapes.inference:InferShapes",
    "tfl-inline-composites": "tfl.optimize.latency.for_xnnpack:InlineComposites",
    "tfl-keep-entry": "tfl.editing.extract:KeepEntry",
    "tfl-legalize": "tfl.legalize.conversion:Legalize",
    "tfl-merge-concatenations": "tfl.optimize.merge_concatenations:MergeConcatenations",
    "tfl-optimize": "tfl.optimize.pipeline:Optimize",
    "tfl-outline-composites": "tfl.composites:OutlineComposites",
    "tfl-pack-float16": "tfl.editing.change_precision:PackFloat16",
    "tfl-permute-weights": "tfl.optimize.permute_weights:PermuteWeights",
    "tfl-prepare-for-tosa": "tfl.to_tosa.preparation:PrepareForTosa",
    "tfl-propagate-transposes": "tfl.optimize.transposes:PropagateTransposes",
    "tfl-reduce-latency": "tfl.optimize.latency.for_xnnpack:ReduceLatency",
    "tfl-remove-metadata": "tfl.editing.repair:RemoveMetadata",
    "tfl-rename": "tfl.editing.rename:Rename",
    "tfl-reorder": "tfl.editing.reorder:Reorder",
    "tfl-repair-quantized-dimensions": "tfl.editing.repair:RepairQuantizedDimensions",
    "tfl-saturate-masks": "tfl.saturate_masks:SaturateMasks",
    "tfl-schedule-for-memory": "tfl.editing.schedule:ScheduleForMemory",
    "tfl-set-batch": "tfl.shapes.set_inputs:SetBatch",
    "tfl-set-default-sizes": "tfl.shapes.fix_defaults:SetDefaultSizes",
    "tfl-set-input-shape": "tfl.shapes.set_inputs:SetInputShape",
    "tfl-set-io-type": "tfl.editing.io_types:SetIoType",
    "tfl-shorten-names": "tfl.editing.shorten_names:ShortenNames",
    "tfl-simplify-arithmetic": "tfl.optimize.simplify_arithmetic:SimplifyArithmetic",
    "tfl-simplify-reshapes": "tfl.optimize.simplify_reshapes:SimplifyReshapes",
    "tfl-simplify-slices": "tfl.optimize.simplify_slices:SimplifySlices",
    "tfl-simplify-transposes": "tfl.optimize.simplify_transposes:SimplifyTransposes",
    "tfl-to-ethosu": "tfl.to_ethosu:TflToEthosU",
    "tfl-to-tosa": "tfl.to_tosa:TflToTosa",
    "tfl-unpack-float16": "tfl.editing.change_precision:UnpackFloat16",
    "tosa": "tfl.to_tosa.preparation:Tosa",
    "tosa-check-conformance": "tosa.conformance:CheckConformance",
}
BUILT_IN: dict[str, Loader] = {
    name: partial(resolve_name, f"edgeir.passes.{path}") for name, path in _PATHS.items()
}
SCOPES: dict[str, Callable[[], type[Scope]]] = {
    "tfl-keep-targets": partial(resolve_name, "edgeir.passes.tfl.keep_targets:KeepTargets"),
    "tfl-limit-growth": partial(
        resolve_name, "edgeir.passes.tfl.optimize.latency.growth:LimitGrowth"
    ),
}
_added: dict[str, Loader] = {}


def register_pass(entry: EntryT) -> EntryT:
    """Make a pass or a named pipeline available by its `name`. It works as a decorator.

    Registering a name again replaces it, so that a notebook's cell can run twice.
    """
    if entry.name in BUILT_IN:
        raise ValueError(f"the name '{entry.name}' belongs to one of edgeir's own passes")
    _added[entry.name] = lambda: entry
    return entry


def added_passes() -> list[Entry]:
    """What `register_pass` has been given."""
    return [load() for load in _added.values()]


def own_passes() -> dict[str, Loader]:
    """edgeir's passes, and those of plugins."""
    installed = {n: load for plugin in installed_plugins() for n, load in plugin.all_passes.items()}
    return {**installed, **BUILT_IN, **_added}


def xdsl_passes() -> dict[str, Loader]:
    """xDSL's passes. Those that have the name of one of ours take the prefix `xdsl-`."""
    passes = get_all_passes()
    return {f"xdsl-{name}" if name in BUILT_IN else name: passes[name] for name in passes}


def all_passes() -> dict[str, Loader]:
    return xdsl_passes() | own_passes()


def find_pass(name: str) -> Entry | None:
    load = BUILT_IN.get(name) or _added.get(name) or all_passes().get(name)
    return None if load is None else load()


def unknown_pass(name: str) -> str:
    """The message for a name that `find_pass` does not find."""
    hint = did_you_mean(name, all_passes()) or "; a pass of your own needs --load FILE"
    return f"'{name}' is not a registered pass{hint}"


def name_of(step: ModulePass) -> str:
    """The name that finds this pass again."""
    is_shadowed = step.name in BUILT_IN and type(step).__module__.startswith("xdsl.")
    return f"xdsl-{step.name}" if is_shadowed else step.name
