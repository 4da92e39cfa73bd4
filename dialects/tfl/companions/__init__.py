"""The few ops and types of other dialects that TFLite models hold."""

from xdsl.ir import Dialect

from edgeir.dialects.core.elements import StringType
from edgeir.dialects.tfl.companions.quantfork import StatsOp
from edgeir.dialects.tfl.companions.stablehlo import CompositeOp
from edgeir.dialects.tfl.companions.tf import IfOp
from edgeir.dialects.tfl.tf_type import ResourceType, VariantType

__all__ = [
    "TF",
    "CompositeOp",
    "IfOp",
    "QuantFork",
    "ResourceType",
    "StableHLO",
    "StatsOp",
    "StringType",
    "TFType",
    "VariantType",
]

QuantFork = Dialect("quantfork", [StatsOp])
StableHLO = Dialect("stablehlo", [CompositeOp])
TF = Dialect("tf", [IfOp])
TFType = Dialect("tf_type", [], [ResourceType, StringType, VariantType])
