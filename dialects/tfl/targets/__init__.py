"""What each runtime takes, stated once. docs/guides/targets.md is the manual.

`MICRO.why_not(op)` tells why TFLite Micro does not run an op, and `XNNPACK.partitions(function)`
which ops that delegate takes over.
"""

from xdsl.ir import Operation

from edgeir.dialects.tfl.targets.gpu import GPU
from edgeir.dialects.tfl.targets.litert import LITERT
from edgeir.dialects.tfl.targets.micro import MICRO
from edgeir.dialects.tfl.targets.target import Hazard, Target
from edgeir.dialects.tfl.targets.target_file import BUILT_IN, find_target
from edgeir.dialects.tfl.targets.xnnpack import XNNPACK

__all__ = [
    "BUILT_IN",
    "GPU",
    "LITERT",
    "MICRO",
    "XNNPACK",
    "Hazard",
    "Target",
    "find_hazards",
    "find_target",
]


def find_hazards(root: Operation) -> list[Hazard]:
    """What LiteRT computes wrongly in a module or a function, with or without XNNPACK."""
    found = (hazard for target in (XNNPACK, LITERT) for hazard in target.hazards(root))
    return list({(hazard.op, type(hazard)): hazard for hazard in found}.values())
