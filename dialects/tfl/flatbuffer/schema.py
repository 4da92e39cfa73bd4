"""What a module that flatc generated says about its tables and enums."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal

Table = Any
"""An object of the generated object API, such as a `TensorT`."""
ABSENT = -1
"""The index of an optional tensor that is left out."""

# Generated code holds enums as plain integers, and does not say which field has which.
_ENUM_FIELDS = {
    "BuiltinOptions": "builtinOptionsType",
    "BuiltinOptions2": "builtinOptions2Type",
    "QuantizationDetails": "detailsType",
    "SparseIndexVector": "arraySegmentsType arrayIndicesType",
    "DimensionType": "format",
    "CustomOptionsFormat": "customOptionsFormat compositeAttributesFormat",
    "TensorType": "Tensor.type VariantSubType.type quantizedBiasType inDataType outDataType "
    "outputType outType idxOutType keyDtype valueDtype",
    "ActivationFunctionType": "fusedActivationFunction",
    "Padding": "Conv2DOptions.padding Conv3DOptions.padding DepthwiseConv2DOptions.padding "
    "Pool2DOptions.padding TransposeConvOptions.padding",
    "FullyConnectedOptionsWeightsFormat": "weightsFormat",
    "LSHProjectionType": "LSHProjectionOptions.type",
    "LSTMKernelType": "kernelType",
    "CombinerType": "combiner",
    "MirrorPadMode": "MirrorPadOptions.mode",
    "RoPEMode": "RoPEOptions.mode",
    "ReduceWindowFunction": "reduceFunction",
    "RngAlgorithm": "algorithm",
    "StablehloComparisonDirection": "comparisonDirection",
    "StablehloComparisonType": "compareType",
    "StablehloPrecisionConfig": "precisionConfig",
}
_ENUM_OF_FIELD = {field: enum for enum, fields in _ENUM_FIELDS.items() for field in fields.split()}
# Import and export name the fields of these tables one by one, so they would drop any field that a
# later schema appends. These are the counts of slots in ai-edge-litert 2.4.
_KNOWN_SLOTS = {
    "Buffer": 3,
    "CallOnceOptions": 1,
    "DimensionMetadata": 6,
    "IfOptions": 2,
    "Metadata": 2,
    "Model": 10,
    "Operator": 14,
    "OperatorCode": 4,
    "QuantizationParameters": 7,
    "SignatureDef": 5,
    "SparsityParameters": 3,
    "StableHLOCompositeOptions": 5,
    "SubGraph": 6,
    "Tensor": 11,
    "TensorMap": 2,
    "VariantSubType": 3,
    "WhileOptions": 2,
}


class Enum:
    def __init__(self, generated: type, schema: "Schema") -> None:
        self.title = generated.__name__
        self._schema = schema
        self.values: dict[str, int] = {
            name: value for name, value in vars(generated).items() if not name.startswith("_")
        }
        self._names = {value: name for name, value in self.values.items()}

    def __contains__(self, value: int) -> bool:
        return value in self._names

    def name(self, value: int) -> str:
        if value not in self._names:
            raise self._schema.unknown(f"unknown {self.title} {value}")
        return self._names[value]

    def value(self, name: str) -> int:
        if name not in self.values:
            raise self._schema.lacks(f"{self.title} '{name}'")
        return self.values[name]


@dataclass(frozen=True)
class Field:
    name: str
    """The name as the object API spells it: `strideW`."""
    key: str
    """The name as the schema and MLIR text spell it: `stride_w`."""
    slot: int
    default: Any
    """The schema's default; None for vectors, strings and tables."""
    is_vector: bool
    enum: Enum | None
    table: str
    """The kind of table that it holds, unless it is a union; or else empty."""
    number: str
    """The `struct` code of the numbers that it holds; or else empty."""
    width: int
    """The size of one of those numbers."""
    is_string: bool


class Layout(NamedTuple):
    create: Callable[[], Table]
    fields: dict[str, Field]
    slot_count: int
    """Deprecated fields have a slot too."""


class _FirstArgument:
    """Stands in for a `flatbuffers.Builder`. Generated helpers pass it a slot, or their count."""

    value: int

    def __getattr__(self, method: str) -> Callable[..., None]:
        return lambda value, *_: setattr(self, "value", value)


class _Accessed:
    """Stands in for a `flatbuffers.Table` that has every field, to see how an accessor reads it."""

    Bytes, Pos = b"", 0
    number, width, is_string = "", 0, False

    def __getattr__(self, method: str) -> Callable[..., int]:
        return lambda *_: 1

    def Get(self, flags: Any, position: int) -> None:
        self.number, self.width = flags.packer_type.format[-1], flags.bytewidth

    def String(self, position: int) -> None:
        self.is_string = True


def table_name(table: Table) -> str:
    return type(table).__name__.removesuffix("T")


def copy_of(table: Table) -> Table:
    """A shallow copy, sooner than `copy.copy` makes one."""
    copy = object.__new__(type(table))
    vars(copy).update(vars(table))
    return copy


def decode_text(data: bytes | None) -> str:
    return (data or b"").decode(errors="surrogateescape")


def encode_text(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def as_list(vector: Any) -> list[Any]:
    """A vector of numbers, which may be absent, as Python's numbers."""
    return [] if vector is None else vector.tolist()


class Schema:
    """The one way to TFLite's generated code. A subclass makes the same code serve Circle."""

    title = "TFLite"
    identifier = b"TFL3"
    version = 3
    version_attribute = "tfl.schema_version"
    own_ops: tuple[type[TensorOp], ...] = ()
    """The ops for operators that TFLite lacks."""
    known_slots: Mapping[str, int] = _KNOWN_SLOTS
    """A table's layout ends here, even if the generated code has more fields."""

    def __init__(self, members: Mapping[str, Any], origin: str) -> None:
        self._members = members
        self.origin = origin
        """The package that holds the generated code, and its version."""
        self._enums: dict[str, Enum] = {}
        self._layouts: dict[str, Layout] = {}

    def lacks(self, what: str) -> Refusal:
        """The refusal of something that a module holds and this schema does not."""
        return Refusal(f"{self.title} has no {what} in the schema of {self.origin}")

    def unknown(self, finding: str) -> Refusal:
        """The refusal of something that a file holds and this schema does not."""
        return Refusal(f"{finding}; the file may use a newer schema than that of {self.origin}")

    def new(self, table: str, /, **fields: Any) -> Table:
        return self._members[f"{table}T"](**fields)

    def check_retired(self, table: str, data: memoryview, position: int) -> None:
        """Refuse a raw table whose meaning depends on a field that only older schemas have."""

    def enum(self, name: str) -> Enum:
        if name not in self._enums:
            self._enums[name] = Enum(self._members[name], self)
        return self._enums[name]

    def layout(self, table: str) -> Layout:
        if table not in self._layouts:
            defaults = vars(self.new(table))
            fields = (self._field(table, name, default) for name, default in defaults.items())
            count = self._first_argument(f"{table}Start")
            count = min(count, self.known_slots.get(table, count))
            known = {field.name: field for field in fields if field.slot < count}
            self._layouts[table] = Layout(self._members[f"{table}T"], known, count)
        return self._layouts[table]

    def _field(self, table: str, name: str, default: Any) -> Field:
        capitalized = name[0].upper() + name[1:]
        enum = _ENUM_OF_FIELD.get(name) or _ENUM_OF_FIELD.get(f"{table}.{name}")
        is_vector = f"{table}Start{capitalized}Vector" in self._members
        raw, accessed = self._members[table](), _Accessed()
        raw._tab = accessed
        held = type(getattr(raw, capitalized)(*[0] * is_vector)).__name__
        return Field(
            name,
            key=re.sub("[A-Z]", r"_\g<0>", name).lower(),
            slot=self._first_argument(f"{table}Add{capitalized}", 0),
            default=default,
            is_vector=is_vector,
            enum=self.enum(enum) if enum else None,
            table=held if f"{held}T" in self._members else "",
            number=accessed.number,
            width=accessed.width,
            is_string=accessed.is_string,
        )

    def _first_argument(self, helper: str, *arguments: int) -> int:
        builder = _FirstArgument()
        self._members[helper](builder, *arguments)
        return builder.value
