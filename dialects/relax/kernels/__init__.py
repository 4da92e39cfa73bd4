"""NumPy kernels for the `relax` ops. Importing this registers them all."""

from edgeir.dialects.core.builder import modules_of

modules_of(__name__)
