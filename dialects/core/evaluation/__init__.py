"""Running programs with NumPy: one evaluator for all dialects, and the kernels' registry."""

from edgeir.dialects.core.evaluation.evaluator import Evaluator, MissingKernels, evaluate_op
from edgeir.dialects.core.evaluation.kernel import Execute, Unsupported, kernel

__all__ = ["Evaluator", "Execute", "MissingKernels", "Unsupported", "evaluate_op", "kernel"]
