"""edgeir-info and the scheduler on real models.

All four forms must be written. The figures must agree with LiteRT and with the file itself. A
scheduled model must need no more memory, stay as it is when scheduled again, and give LiteRT's
results bit for bit.
"""

import io
import shutil
import zipfile
from collections import Counter

import pytest

from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.interface import signatures
from edgeir.passes import run_pipeline
from edgeir.tools.cli.running import find_function
from support import litert
from support.info import Page, drawn, figures, info, live_bytes, operator_counts, weight_bytes
from support.ir import from_tflite, to_tflite
from support.models import unpack

SPELLINGS = {"stablehlo.composite": "STABLEHLO_COMPOSITE", "tfl.basic_lstm": "LSTM"}
MAX_DRAWN_OPS = 50


def operator_name(kind):
    op, _, subkind = kind.partition(" ")
    return subkind if op == "tfl.builtin" else SPELLINGS.get(op) or op.partition(".")[2].upper()


def file_faults(file, summary):
    model, counts = unpack(file), Counter()
    for kind in summary["ops"]:
        counts[operator_name(kind["op"]), kind["version"]] += kind["count"]
    if counts != operator_counts(model):
        yield f"the ops are {counts}, not {operator_counts(model)}"
    if summary["weight_bytes"] != weight_bytes(file, model):
        yield f"the weights take {summary['weight_bytes']}, not {weight_bytes(file, model)} bytes"
    packed = (
        zipfile.ZipFile(io.BytesIO(file)).namelist() if zipfile.is_zipfile(io.BytesIO(file)) else []
    )
    if [entry["name"] for entry in summary["packed_files"]] != packed:
        yield f"the packed files are not {packed}"
    if len(model.subgraphs) == 1 and model.subgraphs[0].operators:
        (main,) = summary["functions"]
        if [layer["live_bytes"] for layer in main["layers"]] != live_bytes(model.subgraphs[0]):
            yield "the live bytes are not those of the file"
    if any(function["arena_bytes"] < function["peak_bytes"] for function in summary["functions"]):
        yield "an arena is smaller than its peak"


def interface_faults(interpreter, summary):
    main = summary["functions"][0]
    sides = {"inputs": interpreter.get_input_details(), "outputs": interpreter.get_output_details()}
    for side, details in sides.items():
        ours = [
            (tensor["name"], [-1 if size is None else size for size in tensor["shape"] or ()])
            for tensor in main[side]
        ]
        if ours != [(detail["name"], detail["shape_signature"].tolist()) for detail in details]:
            yield f"the {side} are not LiteRT's"
    listed = {
        signature["key"]: {side: sorted(signature[side]) for side in sides}
        for function in summary["functions"]
        for signature in function["signatures"]
    }
    if listed != interpreter.get_signature_list():
        yield "the signatures are not LiteRT's"


def form_faults(path, summary):
    layers = sum(len(function["layers"]) for function in summary["functions"])
    text, page = info(path, "--max-rows=50"), info(path, "--html", "--max-rows=0")
    dot = info(path, "--dot")
    if f"{summary['functions'][0]['arena_bytes']:,} bytes" not in text:
        yield "the text lacks the arena"
    if sum("id" in row for row in Page(page).all("tr")) != layers:
        yield "the page lacks layers"
    if layers <= MAX_DRAWN_OPS and shutil.which("dot"):
        io = sum(len(f["inputs"]) + len(f["outputs"]) for f in summary["functions"])
        if len(drawn(dot).findall(".//*[@class='node']")) != layers + io:
            yield "the graph has other nodes than the layers, inputs and outputs"


def results(file, module):
    """Of two calls in a row, which show state too, through each way to call the model."""
    interpreter, main = litert.load(file), entry_function(module)
    found = []
    for seed in range(2):
        found += litert.call(interpreter, *random_inputs(main, seed, default_sizes=True))
        for key in interpreter.get_signature_list():
            function = find_function(module, key)
            arrays = random_inputs(function, seed, default_sizes=True)
            (names,) = (
                signature.inputs for signature in signatures(function) if signature.key == key
            )
            runner = interpreter.get_signature_runner(key)
            found += runner(**{name: arrays[position] for name, position in names}).values()
            del runner  # it holds the interpreter's tensors in place
    return [
        (array.shape, array.tolist() if array.dtype.kind in "OS" else array.tobytes())
        for array in found
    ]


def schedule_faults(name, file, summary):
    module = from_tflite(file)
    unchanged = to_tflite(module)
    run_pipeline(module, "tfl-schedule-for-memory")
    if (scheduled := to_tflite(module)) == unchanged:
        return
    after = figures(scheduled)
    yield from file_faults(scheduled, after)
    if after["ops"] != summary["ops"]:
        yield "scheduling changed the ops"
    for old, new in zip(summary["functions"], after["functions"], strict=True):
        pairs = {what: (old[f"{what}_bytes"], new[f"{what}_bytes"]) for what in ("peak", "arena")}
        yield from (f"scheduling raised the {what}" for what, (a, b) in pairs.items() if b > a)
        if any(b < a for a, b in pairs.values()):
            changes = (
                f"{what} {a:,} -> {b:,} ({b / a - 1:+.1%})" for what, (a, b) in pairs.items()
            )
            print(f"{name} @{old['name']}: {', '.join(changes)}", flush=True)
    again = from_tflite(scheduled)
    run_pipeline(again, "tfl-schedule-for-memory")
    if to_tflite(again) != scheduled:
        yield "scheduling again changes the model"
    try:
        expected = results(file, module)
    except (RuntimeError, ValueError) as refusal:
        print(f"{name}: results not compared; LiteRT says: {str(refusal).splitlines()[0]}")
        return
    if results(scheduled, module) != expected:
        yield "scheduling changed the results"


@pytest.mark.models
def test_figures_and_schedule(path):
    file = path.read_bytes()
    with collect_diagnostics():
        summary = figures(path)
        assert list(file_faults(file, summary)) == []
        assert list(form_faults(path, summary)) == []
        assert list(schedule_faults(path.name, file, summary)) == []
    try:
        interpreter = litert.load(file)
    except ValueError as refusal:
        print(f"{path.name}: interface not compared; LiteRT says: {str(refusal).splitlines()[0]}")
        return
    assert list(interface_faults(interpreter, summary)) == []
