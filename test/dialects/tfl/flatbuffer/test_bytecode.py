"""NPU byte code stays where the model says that it is."""

import re

import numpy as np
import pytest
from flatbuffers import flexbuffers

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.dialects.tfl.flatbuffer import keys
from support.ir import from_tflite, parse, to_text, to_tflite
from support.models import Model, unpack
from support.round_trip import assert_kept

CODES = (b"\0first kernel\0", b"second kernel")
OFFSETS = (2048, 2304)


def in_options(model, offsets):
    graph = model.graph()
    x = graph.op("MAXIMUM", [graph.input(), graph.constant([1, 2])])
    for offset, code in zip((*offsets, offsets[0]), (*CODES, CODES[0]), strict=True):
        entries = {"bytecode_offset": offset, "bytecode_size": len(code), "name": "part"}
        options = list(flexbuffers.Dumps(entries))
        x = graph.op("CUSTOM", [x], code={"customCode": "DISPATCH_OP"}, customOptions=options)
    graph.returns(x)


def in_metadata(name, spell):
    def build(model, offsets):
        graph = model.graph()
        graph.returns(graph.op("CUSTOM", [graph.input()], code={"customCode": "NPU_OP"}))
        model.metadata(name, spell(b"%d" % offsets[0], b"%d" % len(CODES[0])))

    return build


FORMS = {
    "options": in_options,
    "metadata": in_metadata(
        b"NPU_BYTE_CODE",
        lambda *fields: b"<npu_byte_code>" + b"".join(f.ljust(11, b"\0") for f in fields),
    ),
    "brackets": in_metadata(
        b"LiteRtNpuByteCode",
        lambda *fields: b"<npu_byte_code>[%s,%s]" % tuple(f.rjust(10, b"*") for f in fields),
    ),
}


def compiled(form, offsets=OFFSETS):
    model = Model()
    FORMS[form](model, offsets)
    file = model.pack()
    for offset, code in zip(offsets, CODES if form == "options" else CODES[:1], strict=False):
        file = file.ljust(offset, b"\0") + code
    return file


def found(file):
    """The offset and the code that each reference leads to, as a runtime reads them."""
    model = unpack(file)
    options = (op.customOptions for op in model.subgraphs[0].operators)
    entries = [flexbuffers.Loads(bytes(data)) for data in options if data is not None]
    places = [(entry["bytecode_offset"], entry["bytecode_size"]) for entry in entries]
    for entry in model.metadata or ():
        places.append(tuple(map(int, re.findall(rb"\d+", bytes(model.buffers[entry.buffer].data)))))
    return [(offset, file[offset : offset + size]) for offset, size in places]


@pytest.mark.parametrize("form", FORMS)
def test_a_copy_leaves_it_in_place(form):
    file = compiled(form)
    text, copy = assert_kept(file)
    assert found(copy) == found(to_tflite(parse(text))) == found(file)
    assert "trailing" not in text


@pytest.mark.parametrize("form", FORMS)
def test_it_moves_and_stays_aligned_when_the_tables_grow(form):
    file = compiled(form)
    module = from_tflite(file)
    keys.DESCRIPTION.put(module.attributes, b"long" * 20_000)
    grown = to_tflite(module)
    assert found(grown)[0][0] > 80_000
    for (old, code), (new, moved) in zip(found(file), found(grown), strict=True):
        assert (moved, new % 2048) == (code, old % 2048)
    assert found(assert_kept(grown)[1]) == found(grown)


def test_weights_that_do_not_fit_before_it_go_after_it():
    text = to_text(from_tflite(compiled("options")))
    weights = np.arange(3000).astype(np.int8)
    blob = f"edgeir.orphan_buffers = [dense<{weights.tolist()}> : tensor<3000xi8>], "
    file = to_tflite(parse(text.replace("attributes {", f"attributes {{{blob}", 1)))
    assert found(file) == found(compiled("options"))
    assert file.index(weights.tobytes()) > OFFSETS[1]
    assert found(assert_kept(file)[1]) == found(file)


def test_it_comes_closer_when_the_model_shrinks():
    file = to_tflite(from_tflite(compiled("options", (2**20 + 16, 2**20 + 48))))
    assert len(file) < 10_000
    assert [code for _, code in found(file)] == [*CODES, CODES[0]]


def test_unknown_bytes_after_it():
    file = compiled("options") + b"signed"
    copy = assert_kept(file)[1]
    assert (found(copy), copy.index(b"signed")) == (found(file), len(file) - 6)


@pytest.mark.parametrize("form", FORMS)
def test_text_of_format_version_1_has_it_in_the_trailing_bytes(form):
    file = compiled(form)
    module = from_tflite(file)
    del module.attributes[keys.BYTECODE.name]
    keys.TRAILING_BYTES.put(module.attributes, file[1501:])
    assert found(to_tflite(parse(to_text(module)))) == found(file)


def test_missing_code_is_refused():
    file = compiled("options")
    with pytest.raises(DiagnosticError, match="byte code at the offsets 2304 to 2317 is missing"):
        from_tflite(file[:-1])
    module = from_tflite(file)
    del module.attributes[keys.BYTECODE.name]
    with pytest.raises(DiagnosticError, match="byte code at the offsets 2048 to 2062 is missing"):
        to_tflite(module)


def test_pieces_that_lie_far_apart_come_together():
    file = to_tflite(from_tflite(compiled("options", (2048, 2**22))))
    assert len(file) < 2**18
    assert [code for _, code in found(file)] == [*CODES, CODES[0]]


def test_a_piece_that_has_grown_does_not_overwrite_the_next():
    module = from_tflite(compiled("options"))
    first, second = map(dict, keys.BYTECODE.get(module.attributes))
    keys.DATA.put(first, CODES[0].ljust(1000, b"x"))
    keys.BYTECODE.put(module.attributes, [first, second])
    assert [code for _, code in found(to_tflite(module))] == [*CODES, CODES[0]]


@pytest.mark.parametrize("form", FORMS)
def test_code_that_an_earlier_copy_has_displaced_is_put_back(form):
    file = compiled(form)
    with collect_diagnostics() as said:
        module = from_tflite(file[:2000] + file[2040:])
    (warning,) = said
    assert "byte code lies 40 bytes before its offset" in warning.message
    assert found(to_tflite(parse(to_text(module)))) == found(file)


def test_unknown_bytes_get_no_endless_padding():
    module = from_tflite(compiled("options") + b"signed")
    keys.TRAILING_OFFSET.put(module.attributes, 4_000_000_000)
    with pytest.raises(DiagnosticError, match="that takes over 64 MiB of padding"):
        to_tflite(module)
