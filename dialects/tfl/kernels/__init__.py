"""What `tfl` ops compute. Importing this package registers every kernel."""

from edgeir.dialects.core.builder import modules_of

modules_of(__name__, but="circle")  # which its ops load, so that TFLite's models need not
