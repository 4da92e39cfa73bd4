"""Buffers, metadata, and what follows the flatbuffer."""

import io
import mmap
import re
import tracemalloc
import zipfile

import numpy as np
import pytest

from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.tfl.flatbuffer import export_model, import_model, keys, packed_zip, writer
from edgeir.passes import run_pipeline
from support import litert
from support.ir import from_tflite, parse, to_tflite
from support.models import Model, content, unpack
from support.round_trip import assert_kept, negation

FILES = {"labels.txt": b"cat\ndog\n" * 50, "folder/vocab.txt": b""}


def adding(*constants):
    graph = Model().graph()
    total = graph.input([1])
    for constant in constants:
        shape = np.shape(constant)
        total = graph.op("MAXIMUM", [total, graph.constant(constant)], [graph.tensor(shape)])
    return graph.returns(total)


def with_zip(file, files=FILES, **settings):
    stream = io.BytesIO(file)
    with zipfile.ZipFile(stream, "a", **settings) as archive:
        archive.comment = b"a comment"
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def unzipped(file):
    with zipfile.ZipFile(file if hasattr(file, "seek") else io.BytesIO(file)) as archive:
        # Unlike other readers, zipfile makes up for offsets that count from the wrong place.
        stated = zipfile._EndRecData(archive.fp)[zipfile._ECD_OFFSET]
        assert stated == archive.start_dir
        return {name: archive.read(name) for name in archive.namelist()}, archive.comment


def test_metadata():
    model = negation(description=b"caf\xe9").model
    model.metadata(b"min_runtime_version", b"1.5.0\0\0\0")
    model.metadata(b"binary", bytes(range(256)))
    model.metadata(b"binary", b"again")
    model.metadata(b"empty", b"")
    model.metadata(b"", b"unnamed")
    model.metadata(b"\xff", b"oddly named")
    model.table.metadataBuffer = [model.buffer(b"old style"), 1, 0]
    model.buffer(b"orphan")
    assert r'min_runtime_version = "1.5.0\00\00\00"' in assert_kept(model)[0]


def test_a_memory_plan_keeps_the_numbers_of_tensors():
    graph = Model().graph()
    result, operand = graph.tensor(name="y"), graph.input(name="x")
    graph.model.metadata(b"OfflineMemoryAllocation", bytes(20))
    _, file = assert_kept(graph.returns(graph.op("NEG", [operand], [result])))
    assert [tensor.name for tensor in unpack(file).subgraphs[0].tensors] == [b"y", b"x"]


def test_equal_data_is_stored_once():
    _, file = assert_kept(adding([1, 2], [1, 2], [3, 4]))
    assert len(unpack(file).buffers) == 3


def test_buffers_are_aligned():
    graph = Model().graph()
    model = graph.returns(*(graph.constant(range(size), "int8") for size in range(1, 20)))
    model.metadata(b"odd", b"abc")
    _, file = assert_kept(model)
    start = np.frombuffer(file, np.uint8).ctypes.data
    assert {(b.data.ctypes.data - start) % 16 for b in unpack(file).buffers[1:]} == {0}


class Sink:
    """A stream that can only be written to."""

    size = 0

    def write(self, data):
        self.size += len(data)


def test_weights_are_never_copied(tmp_path):
    weights = np.arange(2**20, dtype=np.float32)
    path = tmp_path / "m.tflite"
    path.write_bytes(adding(weights).pack())
    with path.open("rb") as stream:
        file = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    sink = Sink()
    tracemalloc.start()
    module = import_model(file, "m.tflite")
    export_model(module, sink)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < weights.nbytes / 4 < weights.nbytes < sink.size
    (constant,) = (op for op in module.walk() if op.name == "tfl.pseudo_const")
    assert np.shares_memory(constant_array(constant.results[0]), np.frombuffer(file, np.uint8))


def test_a_view_of_mutable_bytes_is_read():
    file = adding([1, 2]).pack()
    assert content(to_tflite(from_tflite(memoryview(bytearray(file))))) == content(file)


def test_large_models_store_their_data_by_offset(monkeypatch):
    model = adding(np.arange(1000))
    model.metadata(b"note", b"text")
    module = from_tflite(with_zip(model.pack()))
    with monkeypatch.context() as patch:
        patch.setattr(writer, "FLATBUFFER_LIMIT", 2000)
        file = to_tflite(module)
    written = unpack(file)
    (weights,) = (buffer for buffer in written.buffers if buffer.offset)
    assert (weights.offset % 16, weights.size, weights.data) == (0, 4000, None)
    assert {m.name: written.buffers[m.buffer].data.tobytes() for m in written.metadata} == {
        b"note": b"text",
        b"buffer_location": b"outside flatbuffers",
    }
    assert litert.run(file, np.float32([0]))[0].tolist() == list(range(1000))

    text, again = assert_kept(file)
    assert "edgeir.offset_buffers" in text
    assert [buffer.size for buffer in unpack(again).buffers if buffer.offset] == [4000]
    assert unzipped(again)[0] == FILES


def test_large_custom_options():
    graph = Model().graph()
    fields = {"largeCustomOptionsOffset": 1000, "largeCustomOptionsSize": 3}
    result = graph.op("CUSTOM", [graph.input()], code={"customCode": b"Mine"}, **fields)
    text, file = assert_kept(graph.returns(result).pack().ljust(1000, b"\0") + b"\1\2\3")
    assert '"0x010203"' in text
    assert unpack(file).subgraphs[0].operators[0].largeCustomOptionsSize == 3


@pytest.mark.parametrize("files", [FILES, {}])
@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_packed_files(files, compression):
    file = with_zip(adding([1, 2]).pack(), files, compression=compression)
    assert unzipped(assert_kept(file)[1]) == (files, b"a comment")


def test_a_zip_that_was_merely_appended():
    assert unzipped(assert_kept(negation().model.pack() + with_zip(b""))[1])[0] == FILES


def test_a_zip_beyond_4_gib(tmp_path):
    position = 2**32 + 5
    with (tmp_path / "sparse").open("w+b") as stream:
        stream.seek(position)
        stream.writelines(packed_zip.archive_at(with_zip(b""), position))
        stream.flush()
        assert unzipped(stream)[0] == FILES
        view = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
    assert unzipped(packed_zip.split_archive(view, position)[1])[0] == FILES


def test_a_zip_inside_a_buffer_is_only_data():
    graph = Model().graph()
    data = with_zip(b"")
    text, _ = assert_kept(graph.returns(graph.tensor([len(data)], "INT8", data)))
    assert "packed_files" not in text


def test_trailing_bytes_stay_at_their_offset():
    file = adding([1, 2], [3]).pack()
    assert "trailing" not in assert_kept(file + bytes(100))[0]
    for padding in (0, 1, 1000):
        signed = file + bytes(padding) + b"signed"
        text, copy = assert_kept(signed)
        assert copy.index(b"signed") == to_tflite(parse(text)).index(b"signed") == len(signed) - 6
        assert litert.run(copy, np.float32([0]))[0].tolist() == [3, 3]
    _, both = assert_kept(with_zip(file + b"signed"))
    assert both.index(b"signedPK\3\4") == len(file)
    assert unzipped(both)[0] == FILES


def test_trailing_bytes_that_the_model_would_grow_into():
    module = from_tflite(adding([1, 2]).pack() + b"signed")
    keys.DESCRIPTION.put(module.attributes, b"long" * 50)
    with pytest.raises(DiagnosticError, match=r"must stay at the offset .* 'tfl-remove-metadata"):
        to_tflite(module)
    run_pipeline(module, "tfl-remove-metadata{trailing-bytes}")
    assert b"signed" not in to_tflite(module)


def test_unknown_bytes_before_data_that_is_stored_by_offset():
    model = adding([1, 2])
    model.table.buffers[1] = type(model.table.buffers[1])(offset=2048, size=8)
    file = (model.pack().ljust(1000, b"\0") + b"unknown").ljust(2048, b"\0")
    _, copy = assert_kept(file + np.float32([1, 2]).tobytes())
    assert copy.index(b"unknown") == 1000


def test_trailing_bytes_of_format_version_1_go_last():
    text, _ = assert_kept(adding([1, 2]).pack() + b"signed")
    old = re.sub(r"edgeir.trailing_offset = \d+ : i64, ", "", text)
    assert old != text
    assert to_tflite(parse(old)).endswith(b"signed")


def test_compressed_weights_are_refused_by_name():
    model = adding([1, 2])
    model.metadata(b"COMPRESSION_METADATA", bytes(16))
    with pytest.raises(DiagnosticError, match=r"COMPRESSION_METADATA.*compress it afterwards"):
        from_tflite(model.pack())
