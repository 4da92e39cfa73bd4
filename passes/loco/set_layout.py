"""Moving a graph to the layouts of a back end."""

from dataclasses import dataclass

from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects import loco
from edgeir.dialects.core import constant_array, layouts
from edgeir.dialects.core.staging import stage
from edgeir.dialects.loco import domains
from edgeir.dialects.loco.codecs import CodecOp, EncodeOp
from edgeir.passes import Pass, PassContext, apply_patterns, known, pattern, rebuild, require
from edgeir.passes.loco.reorder_decodes import reordering_patterns
from edgeir.passes.loco.simplify import SimplifyDomainConversions


def _converted(tensor: SSAValue, source: str, target: str) -> SSAValue:
    if (array := constant_array(tensor)) is not None:
        return stage(
            loco.ConstGenOp.from_array(layouts.convert_array(array, source, target))
        ).output
    return loco.tensor_transpose(tensor, perm=layouts.permutation(source, target))


@pattern
def set_codec_layout(codec: CodecOp, options: "SetLayout") -> SSAValue:
    """encode(x)  =>  encode(transpose(x)); decode(x)  =>  transpose(decode(x))"""
    source = codec.tensor_layout
    target = known(options.targets.get(codec.domain), "no layout is asked for its domain")
    require(source != target, "it has the layout already")
    if not isinstance(codec, EncodeOp):
        return _converted(rebuild(codec, layout=target), target, source)
    input = _converted(codec.input, source, target)
    return rebuild(codec, operands=[input], layout=target)


@dataclass(frozen=True)
class SetLayout(Pass):
    """Gives all encoders and decoders of a domain one layout, and keeps the graph's results.

    Constants and the tensor ops between features move along. Transposes convert what is left,
    such as the function's arguments and results. A domain without a layout stays as it is.
    """

    name = "loco-set-layout"

    feature: str = ""
    """An order of the letters NHWC."""
    filter: str = ""
    """An order of the letters OHWI."""
    depthwise_filter: str = ""
    """An order of the letters HWCM."""
    matrix: str = ""
    """HW or WH."""

    def __post_init__(self) -> None:
        for domain, layout in self.targets.items():
            layouts.permutation(domain.axes, layout)

    @property
    def targets(self) -> dict[domains.Domain, str]:
        stated = {
            domains.FEATURE: self.feature,
            domains.FILTER: self.filter,
            domains.DEPTHWISE_FILTER: self.depthwise_filter,
            domains.MATRIX: self.matrix,
        }
        return {domain: layout for domain, layout in stated.items() if layout}

    def run(self, op: Operation, shared: PassContext) -> None:
        def apply(*patterns: RewritePattern) -> None:
            apply_patterns(op, patterns, instrumentations=shared.instrumentations)

        if self.feature:
            apply(*reordering_patterns(self.feature))
        # First, since a transpose between two codecs would keep them from cancelling.
        apply(*SimplifyDomainConversions.patterns)
        apply(set_codec_layout.bind(self))
