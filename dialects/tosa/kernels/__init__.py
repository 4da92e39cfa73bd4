"""What `tosa` ops compute. Importing this package registers every kernel.

Where the specification leaves a result undefined, a kernel raises `ValueError`.
"""

from edgeir.dialects.core.builder import modules_of

modules_of(__name__)
