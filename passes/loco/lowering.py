"""What the patterns that lower `loco` to `tfl` share."""

from xdsl.ir import Attribute, Operation

from edgeir.dialects.core import element_of
from edgeir.passes import require


def require_elements(op: Operation, *elements: Attribute) -> None:
    """Decline an op for whose element type LiteRT has no plain kernel."""
    element, (*others, last) = element_of(op.results[0]), map(str, elements)
    names = f"{', '.join(others)} or {last}" if others else last
    require(element in elements, f"TFLite computes this on {names}, not on {element}")
