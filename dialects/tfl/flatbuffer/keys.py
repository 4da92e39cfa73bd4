"""The attributes that carry what a file says beyond its program."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.dialects import builtin
from xdsl.ir import Attribute

from edgeir.dialects.core import BOOL, I32, I64, STRING, Array, bookkeeping, constants, dtype_of
from edgeir.dialects.core.bookkeeping import PREFIX, TENSOR_METADATA
from edgeir.dialects.core.constraints import DICTIONARY, I64_ARRAY, TYPE, Property, array_of
from edgeir.dialects.core.limits import MAX_EXPANDED_BYTES
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.xdsl_compat import unchecked
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema, encode_text
from edgeir.dialects.tfl.ops.sparsity import SparsityParameterAttr
from edgeir.dialects.tfl.versions import STORED_VERSION

Attributes = dict[str, Attribute]


@dataclass(frozen=True)
class Key:
    """An entry of an attribute dictionary. Nothing verifies these before they are read."""

    name: str
    constr: Property[Any]

    def get(self, holder: Mapping[str, Attribute], default: Any = None) -> Any:
        attr = holder.get(self.name)
        if attr is None:
            return default
        if not self.constr.accepts(attr):
            raise Refusal(f"'{self.name}' must be {self.constr.description}, but is {attr}")
        return self.constr.decode(attr)

    def require(self, holder: Mapping[str, Attribute]) -> Any:
        if self.name not in holder:
            raise Refusal(f"an entry '{self.name}' is missing from its attributes")
        return self.get(holder)

    def put(self, holder: Attributes, value: Any = True) -> None:
        holder[self.name] = self.constr.encode(value)

    def put_any(self, holder: Attributes, value: Any) -> None:
        """Leave out what is empty, false or zero."""
        if value:
            self.put(holder, value)

    def set(self, holder: Attributes, value: Any) -> None:
        """Store a value as `put_any` does, in place of any entry that is there already."""
        holder.pop(self.name, None)
        self.put_any(holder, value)


def bytes_attr(data: Bytes) -> builtin.BytesAttr:
    """xDSL asks for `bytes`, but a view serves as well, and saves a copy."""
    return unchecked(builtin.BytesAttr, data=data)


def schema_version(schema: Schema) -> Key:
    """The module's key for the version. Each format counts its own versions."""
    return Key(schema.version_attribute, I32)


def elements_of(attr: Attribute) -> Array:
    if not constants.has_data(attr):
        raise Refusal("a constant's data was elided from the text")
    type = constants.elements_type(attr)
    if constants.expanded_size(attr) * dtype_of(element_of(type)).itemsize > MAX_EXPANDED_BYTES:
        limit = f"{MAX_EXPANDED_BYTES >> 30} GiB"
        raise Refusal(f"a model lists every element, and {type} takes over {limit}")
    return constants.to_array(attr)


def _is_elements_of(element: Attribute, attr: Attribute) -> bool:
    return constants.is_elements(attr) and element_of(constants.elements_type(attr)) == element


def _vector(element: Attribute) -> Property[Any]:
    return Property(
        f"a constant tensor of {element}",
        lambda attr: _is_elements_of(element, attr),
        "Array",
        lambda values: constants.from_array(np.asarray(values), element),
        lambda attr: elements_of(attr).ravel(),
    )


def _text_or_bytes(data: Bytes) -> Attribute:
    try:
        return builtin.StringAttr(str(data, "utf-8"))
    except UnicodeDecodeError:
        return builtin.BytesAttr(bytes(data))


def _blob_bytes(attr: Attribute) -> Bytes:
    if isinstance(attr, builtin.DenseIntOrFPElementsAttr):
        return attr.data.data
    return elements_of(attr).tobytes()


_FLAG = Property(
    "a unit attribute",
    lambda a: isinstance(a, builtin.UnitAttr),
    "bool",
    lambda _: builtin.UnitAttr(),
    lambda _: True,
)
_BLOB: Property[Any] = Property(
    "a constant tensor of i8",
    lambda attr: _is_elements_of(builtin.i8, attr),
    "bytes",
    lambda data: builtin.DenseIntOrFPElementsAttr(
        builtin.TensorType(builtin.i8, [len(data)]), bytes_attr(data)
    ),
    _blob_bytes,
)
TEXT: Property[Any] = Property(
    "a string",
    lambda attr: isinstance(attr, (builtin.StringAttr, builtin.BytesAttr)),
    "bytes",
    _text_or_bytes,
    lambda attr: encode_text(attr.data) if isinstance(attr, builtin.StringAttr) else attr.data,
)
_ELEMENTS: Property[Any] = Property(
    "a constant tensor", constants.is_elements, "Attribute", lambda attr: attr, lambda attr: attr
)
_SPARSITY = Property(
    "a #tfl.sparsity_parameter",
    lambda attr: isinstance(attr, SparsityParameterAttr),
    "Sparsity",
    SparsityParameterAttr,
    lambda attr: attr.data,
)
_FLOATS = _vector(builtin.f32)
_BLOBS = array_of(_BLOB, "an array of constant tensors of i8")
_STRINGS = array_of(STRING, "an array of strings")
_RECORDS = array_of(DICTIONARY, "an array of dictionaries")

# On the module.
DESCRIPTION = Key("tfl.description", TEXT)
METADATA = Key("tfl.metadata", DICTIONARY)
SAVED_MODEL = Key("tf_saved_model.semantics", _FLAG)
EXTRA_METADATA = Key(f"{PREFIX}extra_metadata", _RECORDS)
METADATA_BUFFERS = Key(f"{PREFIX}metadata_buffers", _BLOBS)
ORPHAN_BUFFERS = Key(f"{PREFIX}orphan_buffers", _BLOBS)
OFFSET_BUFFERS = Key(bookkeeping.OFFSET_BUFFERS, _FLAG)
UNUSED_OPCODES = Key(f"{PREFIX}unused_opcodes", _RECORDS)
SIGNATURE_KEYS = Key(f"{PREFIX}signature_keys", _STRINGS)
PACKED_FILES = Key(f"{PREFIX}packed_files", _BLOB)
BYTECODE = Key(f"{PREFIX}bytecode", _RECORDS)
TRAILING_BYTES = Key(f"{PREFIX}trailing_bytes", _BLOB)
TRAILING_OFFSET = Key(f"{PREFIX}trailing_offset", I64)
METADATA_DIGESTS = Key(f"{PREFIX}metadata_digests", DICTIONARY)
NEEDED_RUNTIME = Key(f"{PREFIX}needed_runtime_version", TEXT)
STALE_METADATA = Key(f"{PREFIX}stale_metadata", DICTIONARY)

# On functions and their arguments.
SUBGRAPH_NAME = Key(interface.NAME, STRING)
ARGUMENT_METADATA = Key(TENSOR_METADATA, DICTIONARY)
OVERWRITES_ARGUMENTS = Key(f"{PREFIX}overwrites_arguments", _FLAG)
REPEATS_RESULTS = Key(f"{PREFIX}repeats_results", _FLAG)
DEBUG_METADATA_INDEX = Key(f"{PREFIX}debug_metadata_index", I64)  # on operators too

# On operators.
VERSION = Key(STORED_VERSION, DICTIONARY)
INTERMEDIATES = Key(f"{PREFIX}intermediates", _RECORDS)
MUTATING_INPUTS = Key(f"{PREFIX}mutating_variable_inputs", array_of(BOOL, "an array of booleans"))
NO_OPTIONS = Key(f"{PREFIX}no_options", _FLAG)
FOREIGN_OPTIONS = Key(f"{PREFIX}foreign_options", DICTIONARY)
STRAY_CUSTOM_CODE = Key(f"{PREFIX}custom_code", TEXT)
STRAY_CUSTOM_OPTIONS = Key(f"{PREFIX}custom_options", _BLOB)
LARGE_CUSTOM_OPTIONS = Key(f"{PREFIX}large_custom_options", _FLAG)
RAW_ATTRIBUTES = Key(f"{PREFIX}raw_attributes", _BLOB)

# In a tensor's metadata.
DEFAULT_SHAPE = Key(bookkeeping.DEFAULT_SHAPE, I64_ARRAY)
HAS_RANK = Key("has_rank", BOOL)
STORED_SHAPE = Key("stored_shape", DICTIONARY)
MIN = Key("min", _FLOATS)
MAX = Key("max", _FLOATS)
SCALE = Key("scale", _FLOATS)
ZERO_POINT = Key("zero_point", _vector(builtin.i64))
ZERO_POINT_COUNT = Key("zero_point_count", I64)
QUANTIZED_DIMENSION = Key("quantized_dimension", I64)
SPARSITY = Key("sparsity", _SPARSITY)
INDEX_TYPES = Key("index_types", _STRINGS)
SUBTYPES = Key("subtypes", array_of(TYPE, "an array of types"))
IS_VARIABLE = Key("is_variable", BOOL)
HAS_DATA = Key("has_data", _FLAG)
RAW_DATA = Key("raw_data", _BLOB)
INITIAL_DATA = Key("initial_data", _BLOB)
NUMBER = Key("number", I64)

# In the dictionaries that those above hold.
NAME = Key("name", TEXT)
DATA = Key("data", _BLOB)
OFFSET = Key("offset", I64)
VALUE = Key("value", _ELEMENTS)
TENSOR_TYPE = Key("type", TYPE)
CODE = Key("code", STRING)
CUSTOM_CODE = Key("custom_code", TEXT)
CODE_VERSION = Key("version", I64)
STORED = Key("stored", I64)
NEEDED = Key("needed", I64)
SHAPE = Key("shape", I64_ARRAY)
SHAPE_SIGNATURE = Key("shape_signature", I64_ARRAY)
INSTEAD_OF = Key("instead_of", STRING)
