"""How much a program may ask for. Each limit lies far above what real models need.

Input that goes past one is refused before the time or memory is spent.
docs/reference/limits.md lists them.
"""

MAX_TEXT_NESTING = 100
"""Regions, attributes, types, locations and lists within one another."""
MAX_ALIAS_GROWTH = 2**16
"""The characters by which an alias, written out in full, may be longer than the whole text."""
MAX_PIPELINE_NESTING = 50
MAX_MODEL_NESTING = 64
"""The depth of loops within loops in a flatbuffer, and of the attributes of a composite."""
MAX_SCALE_NESTING = 4
"""The depth to which a flatbuffer's tensors may hold the scales of tensors that hold scales."""
MAX_CALL_DEPTH = 100
MAX_INLINED_OPS = 1_000_000
"""The ops that calls expand to in a flatbuffer. A chain of double calls gives billions."""

MAX_RANK = 64
"""This is NumPy's limit."""
MAX_SPLAT_ELEMENTS = 2**56
"""The size of a constant that repeats one element. NumPy can still count its bytes."""
MAX_EXPANDED_SPLAT = 2**16
"""A splat of more elements is held as one, until something needs them all."""
MAX_FOLDED_ELEMENTS = 2**24
"""The size of a folded constant, by default; and of a splat that passes take for a constant."""
MAX_TENSOR_ELEMENTS = 2**28
"""The size of a tensor made from its shape alone: a random input, or a result that has grown."""
MAX_EXPANDED_BYTES = 2**32
"""The size of a splat or a `sparse` constant that is written to a flatbuffer."""
MAX_PADDING = 2**26
"""That is written so that bytes of unknown meaning after a model keep their offset."""

MAX_LOOP_TRIPS = 100_000
"""The iterations of one loop in the interpreter. Random inputs may never end one."""
MAX_BODIES_RUN = 1_000_000
"""The runs of functions and regions in one call of a model. Nested loops multiply their trips."""
RUNTIME_SECONDS = 60
"""The time that a real runtime has by default, to load a model and for each call."""

MAX_UNZIPPED_BYTES = 2**31
"""The size of the arrays in a .npz file. The zip that follows a model is never unpacked."""
MAX_SHARING = 8
"""How many times a flatbuffer's size its tables may add up to, when some are reached repeatedly."""
