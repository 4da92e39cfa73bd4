"""The dialect: the ops of all families, with its types and attributes."""

from xdsl.ir import Dialect

from edgeir.dialects.core.builder import attributes_in, modules_of, ops_in
from edgeir.dialects.relax import properties, struct_info

_FAMILIES = modules_of("edgeir.dialects.relax.ops")
Relax = Dialect("relax", ops_in(*_FAMILIES), attributes_in(struct_info, properties))
