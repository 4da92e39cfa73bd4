"""--verify-numerics: finding the one rewrite that changes what a program computes."""

from edgeir.dialects.core.tolerance import Tolerance as Tolerance
