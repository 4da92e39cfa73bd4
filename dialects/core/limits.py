"""How much a program may ask for. Each limit lies far above what real models need.

Input that goes past one is refused before the time or memory is spent.
docs/reference/limits.md lists them.
"""

MAX_TEXT_NESTING = 100
"""Regions, attributes, types, locations and lists within one another."""
MAX_ALIAS_GROWTH = 2**16
"""By how many characters an alias, written out in full, may be longer than the whole text."""
MAX_PIPELINE_NESTING = 50
MAX_MODEL_NESTING = 64
"""In a flatbuffer: loops within loops, and the attributes of a composite."""
MAX_SCALE_NESTING = 4
"""In a flatbuffer: tensors that hold the scales of tensors that hold scales."""
MAX_CALL_DEPTH = 100
MAX_INLINED_OPS = 1_000_000
"""That calls stand for in a flatbuffer. Functions that each call the next twice make billions."""

MAX_RANK = 64
"""As in NumPy."""
MAX_SPLAT_ELEMENTS = 2**56
"""Of a constant that repeats one element. NumPy can still count its bytes."""
MAX_EXPANDED_SPLAT = 2**16
"""A splat of more elements is held as one, until something needs them all."""
MAX_FOLDED_ELEMENTS = 2**24
"""Of a constant that folding makes, by default; and of a splat that passes take for a constant."""
MAX_TENSOR_ELEMENTS = 2**28
"""Of a tensor that we make from its shape alone: a random input, or a result that has grown."""
MAX_EXPANDED_BYTES = 2**32
"""Of a splat or a `sparse` constant that is written to a flatbuffer."""

MAX_LOOP_TRIPS = 100_000
"""Of a loop in the interpreter. Random inputs may never end one."""
MAX_BODIES_RUN = 1_000_000
"""Of functions and regions, in one call of a model. Loops within loops multiply their trips."""
RUNTIME_SECONDS = 60
"""That a real runtime has by default, to load a model and for each call."""

MAX_UNZIPPED_BYTES = 2**31
"""Of the arrays in a .npz file. The zip that follows a model is never unpacked."""
MAX_SHARING = 8
"""How many times a flatbuffer's size its tables may add up to, when some are reached repeatedly."""
