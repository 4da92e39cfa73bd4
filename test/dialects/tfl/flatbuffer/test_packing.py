"""The packer and the unpacker against the code that flatc generated, on random tables."""

import random
import struct

import flatbuffers
import numpy as np
import pytest

from edgeir.dialects.tfl import flatbuffer
from edgeir.dialects.tfl.flatbuffer.circle import CIRCLE
from edgeir.dialects.tfl.flatbuffer.container import PAYLOAD_FIELDS
from edgeir.dialects.tfl.flatbuffer.options import UNIONS
from edgeir.dialects.tfl.flatbuffer.packer import Packer
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.unpacker import Unpacker

# These say where else in the file some data lies.
OFFSETS = {offset for _, offset, _ in PAYLOAD_FIELDS.values()}


def random_number(rng, field):
    if field.enum:
        return rng.choice(list(field.enum.values.values()))
    if field.number in "?fd":
        return rng.choice([False, True] if field.number == "?" else [0.0, -0.0, 1.5, -np.inf])
    return rng.choice([0, 1, *struct.unpack(f"<{field.number}", rng.randbytes(field.width))])


def random_value(rng, schema, field):
    if field.is_string:
        return rng.randbytes(rng.randrange(6))
    if not field.is_vector:
        return random_table(rng, schema, field.table) if field.table else random_number(rng, field)
    if field.table:
        return [random_table(rng, schema, field.table) for _ in range(rng.randrange(4))]
    numbers = [random_number(rng, field) for _ in range(rng.randrange(5))]
    return rng.choice([numbers, np.array(numbers, field.number)])


def random_table(rng, schema, name):
    table, fields = schema.new(name), schema.layout(name).fields
    for field in fields.values():
        if selector := fields.get(f"{field.name}Type"):
            if code := getattr(table, selector.name):
                setattr(table, field.name, random_table(rng, schema, selector.enum.name(code)))
        elif field.name not in OFFSETS and rng.random() < 0.7:
            setattr(table, field.name, random_value(rng, schema, field))
    return table


def models(schema):
    rng = random.Random(0)
    yield from (random_table(rng, schema, "Model") for _ in range(40))
    operators = [
        schema.new("Operator", **{union: random_table(rng, schema, name), f"{union}Type": code})
        for union, enum in UNIONS.items()
        for name, code in schema.enum(enum).values.items()
        if code
    ]
    yield schema.new("Model", subgraphs=[schema.new("SubGraph", operators=operators)])


def plain(value):
    if isinstance(value, memoryview | np.ndarray):
        return np.asarray(value).dtype, bytes(value)
    if isinstance(value, list):
        return [plain(each) for each in value]
    if hasattr(value, "Pack"):
        return type(value), {name: plain(each) for name, each in vars(value).items()}
    return repr(value)


def shares_vtables_across_sizes():
    """Older releases of flatbuffers do, although a vtable states the size of its table."""
    builder = flatbuffers.Builder()
    for padding in (0, 1):
        builder.Prep(4, 0)
        builder.Pad(padding)
        builder.StartObject(0)
        builder.EndObject()
    return len(builder.vtables) == 1


@pytest.mark.parametrize("schema", [flatbuffer._TFLITE, CIRCLE], ids=lambda schema: schema.title)
def test_both_agree_with_generated_code(schema):
    for model in models(schema):
        builder = flatbuffers.Builder()
        builder.Finish(model.Pack(builder), schema.identifier)
        file = bytes(builder.Output())
        packed = bytes(Packer(schema, {}).pack(model))
        assert packed == file or shares_vtables_across_sizes()
        expected = plain(type(model).InitFromPackedBuf(file, 0))
        assert plain(type(model).InitFromPackedBuf(packed, 0)) == expected
        assert plain(Unpacker(schema, memoryview(file)).unpack()) == expected


@pytest.mark.parametrize("fields", [{"buffer": -1}, {"shape": [2**31]}])
def test_a_number_that_does_not_fit_is_refused(fields):
    schema = flatbuffer._TFLITE
    graph = schema.new("SubGraph", tensors=[schema.new("Tensor", **fields)])
    with pytest.raises(Refusal, match="a number does not fit its field in Tensor"):
        Packer(schema, {}).pack(schema.new("Model", subgraphs=[graph]))
