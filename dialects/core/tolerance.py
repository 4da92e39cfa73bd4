"""How far results may be apart."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Tolerance:
    """What an element may be off by. Plain integers, booleans and strings must be equal."""

    relative: float = 2e-4
    """The error allowed for floats, as a share of the magnitudes in the expected tensor."""
    absolute: float = 1e-6
    """A further error allowed for floats."""
    steps: int = 0
    """The error allowed for quantised numbers."""
    saturates: bool = False
    """Whether a replacement may give the largest float for an infinity of the same sign."""

    def widened(self, other: "Tolerance") -> "Tolerance":
        return Tolerance(*map(max, astuple(self), astuple(other)))
