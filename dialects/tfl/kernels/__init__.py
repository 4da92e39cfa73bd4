"""What `tfl` ops compute. Importing this package registers every kernel."""

from edgeir.dialects.core.builder import modules_of

modules_of(__name__)
