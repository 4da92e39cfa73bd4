"""Edited models, and what LiteRT must say of them. Each check raises `AssertionError`."""

from itertools import chain

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array, from_array
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.shapes import element_of, is_tensor
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl import interface
from edgeir.passes import run_pipeline
from edgeir.passes.manager.options import format_value
from edgeir.passes.numerics.check import NumericCheck
from support import litert
from support.ir import from_tflite, to_tflite


def option(*names):
    return format_value(names)


def edit(module, pipeline, *, verify=True):
    """The edited copy as a file, and the warnings."""
    module = module.clone()
    with collect_diagnostics() as said:
        run_pipeline(module, pipeline, instrumentations=[NumericCheck()] if verify else [])
        file = to_tflite(module)
    return file, [warning.message for warning in said]


def calls(model, input_sets):
    """The outputs of calls in a row, so that state counts."""
    interpreter = litert.load(model)
    return [litert.call(interpreter, *inputs) for inputs in input_sets]


def signature_call(model, key, **inputs):
    return litert.load(model).get_signature_runner(key)(**inputs)


def details(model, side):
    return getattr(litert.load(model), f"get_{side}_details")()


def tensor_names(model, side):
    return [detail["name"] for detail in details(model, side)]


def assert_identical(got, expected):
    """Of the outputs of several calls."""
    for ours, right in zip(chain(*got), chain(*expected), strict=True):
        assert (ours.dtype, ours.shape) == (right.dtype, right.shape), "a type or shape differs"
        is_same = ours.tolist() == right.tolist() if ours.dtype == object else None
        assert is_same or ours.tobytes() == right.tobytes(), "an output differs"


def to_real(array, detail):
    scale, zero_point = detail["quantization"]
    return (array.astype(np.float32) - zero_point) * np.float32(scale) if scale else array


def from_real(real, detail):
    scale, zero_point = detail["quantization"]
    if not scale:
        return real
    limits = np.iinfo(detail["dtype"])
    stored = np.clip(np.round(real / np.float32(scale)) + zero_point, limits.min, limits.max)
    return stored.astype(detail["dtype"])


class Subject:
    """A model, some inputs, and LiteRT's outputs for them."""

    def __init__(self, model, *, call_count=3, verify=True):
        self.model, self.module, self.verify = model, from_tflite(model), verify
        self.function = entry_function(self.module)
        self.inputs = [
            [
                x.astype(bytes) if x.dtype == object else x
                for x in random_inputs(self.function, seed, default_sizes=True)
            ]
            for seed in range(call_count)
        ]
        self.outputs = calls(model, self.inputs)
        results = (result for op in self.function.body.ops for result in op.results)
        self.tensors = [*self.function.args, *(r for r in results if is_tensor(r.type))]

    def edited(self, pipeline):
        return edit(self.module, pipeline, verify=self.verify)[0]

    def _fed_by_inputs(self, without=None):
        """The values that depend on an input other than through this one, by way of state too."""
        fed, size = set(self.function.args) - {without}, None
        while size != len(fed):
            size = len(fed)
            for op in self.function.body.ops:
                if any(value in fed for inner in op.walk() for value in inner.operands):
                    written = op.operands[:1] if isinstance(op, tfl.AssignVariableOp) else ()
                    fed.update(v for v in (*op.results, *written) if v is not without)
        return fed

    def inner_tensors(self):
        """The number of each tensor that is computed from the inputs."""
        fed = self._fed_by_inputs()
        return [
            number
            for number, value in enumerate(self.tensors)
            if value in fed and "resource" not in str(element_of(value))
        ]

    def is_cut_point(self, number):
        outputs = interface.io_values(self.function, "outputs")
        return self._fed_by_inputs(without=self.tensors[number]).isdisjoint(outputs)

    def check_cut(self, number):
        """Where paths go round the tensor, the second part takes the old inputs too."""
        arguments = range(len(self.function.args))
        others = [] if self.is_cut_point(number) else [n for n in arguments if n != number]
        everything = option(*(f"#{n}" for n in arguments))
        head = self.edited(f"tfl-extract{{inputs={everything} outputs=#{number}}}")
        tail = self.edited(f"tfl-extract{{inputs={option(*(f'#{n}' for n in [number, *others]))}}}")
        assert tensor_names(head, "output") == tensor_names(tail, "input")[:1], "the names differ"
        middles = zip(calls(head, self.inputs), self.inputs, strict=True)
        tail_inputs = [[*middle, *(inputs[n] for n in others)] for middle, inputs in middles]
        assert_identical(calls(tail, tail_inputs), self.outputs)
        if listed := litert.load(tail).get_signature_list():
            key = interface.signatures(self.function)[0].key
            runner = litert.load(tail).get_signature_runner(key)
            assert len(listed[key]["inputs"]) == len(tail_inputs[0]), "an input has no name"
            by_index = dict(zip(_indices(details(tail, "input")), tail_inputs[0], strict=True))
            named = {name: by_index[d["index"]] for name, d in runner.get_input_details().items()}
            assert_identical([runner(**named).values()], [self._by_signature(key).values()])

    def _by_signature(self, key):
        """The first call's outputs, by name."""
        signature = next(s for s in interface.signatures(self.function) if s.key == key)
        named = {name: self.inputs[0][position] for name, position in signature.inputs}
        return signature_call(self.model, key, **named)

    def check_rename_and_reorder(self):
        """Both sides are reversed, and the first of each and the signatures get awkward names."""
        old = {side: tensor_names(self.model, side) for side in ("input", "output")}
        new = {side: f'{side}, "a=b"; c/d:0 {{\'}}' for side in old if old[side]}
        renames = " ".join(f"{side}s={option('#0', name)}" for side, name in new.items())
        reversals = " ".join(
            f"{side}s={option(*(f'#{n}' for n in reversed(range(len(old[side])))))}" for side in new
        )
        keys = [signature.key for signature in interface.signatures(self.function)]
        renames += "".join(f" keys={option(key, 'new key')}" for key in keys[:1])
        model = self.edited(f"tfl-rename{{{renames}}},tfl-reorder{{{reversals}}}")
        for side, name in new.items():
            assert tensor_names(model, side)[-1] == name, f"the {side} has its old name"
        reversed_calls = calls(model, [inputs[::-1] for inputs in self.inputs])
        assert_identical([outputs[::-1] for outputs in reversed_calls], self.outputs)
        for signature in interface.signatures(self.function)[:1]:
            named = {name: self.inputs[0][position] for name, position in signature.inputs}
            got, expected = signature_call(model, "new key", **named), self._by_signature(keys[0])
            assert_identical([[got[name] for name in expected]], [expected.values()])

    def check_io_type(self, side, type):
        """The new types hold every number of the old, or else outputs are rounded to them."""
        old = details(self.model, side)
        if not any(map(_holds_reals, old)) or (side == "input" and not _is_exact(old, type)):
            return
        is_float = type != "float32" and any(d["dtype"] == np.float32 for d in old)
        model = self.edited(f"tfl-set-io-type{{{side}={type} {f'{side}-scale=0.05' * is_float}}}")
        new = details(model, side)
        assert [d["name"] for d in new] == [d["name"] for d in old], "the names differ"
        listed = litert.load(model).get_signature_list()
        assert listed == litert.load(self.model).get_signature_list(), "the signatures differ"
        pairs = list(zip(old, new, strict=True))
        assert all(b["dtype"] == np.dtype(type) for a, b in pairs if _holds_reals(a)), (
            "a type has stayed"
        )

        def converted(arrays):
            return [from_real(to_real(x, a), b) for x, (a, b) in zip(arrays, pairs, strict=True)]

        if side == "input":
            assert_identical(calls(model, map(converted, self.inputs)), self.outputs)
            return
        for got, outputs in zip(calls(model, self.inputs), self.outputs, strict=True):
            for ours, was, (before, after) in zip(got, outputs, pairs, strict=True):
                right = from_real(to_real(was, before), after)
                if not _holds_reals(before):
                    assert_identical([[ours]], [[right]])
                    continue
                step = max(before["quantization"][0], after["quantization"][0])
                is_defined = ~np.isnan(to_real(was, before))
                errors = np.abs(to_real(ours, after) - to_real(right, after))[is_defined]
                assert errors.max(initial=0) <= 1.01 * step, "an output is more than a step off"

    def check_float16(self):
        """It computes just what the model does once NumPy has rounded the same weights."""
        model, rounded = self.edited("tfl-pack-float16"), self.module.clone()
        packed = {array.tobytes() for _, array in _constants(from_tflite(model), np.float16)}
        has_changed = False
        for op, array in _constants(rounded, np.float32):
            with np.errstate(over="ignore"):
                half = array.astype(np.float16)
            if half.tobytes() in packed:
                op.value, has_changed = from_array(half.astype(np.float32)), True
        if has_changed:
            assert_identical(calls(model, self.inputs), calls(to_tflite(rounded), self.inputs))
        elif model != to_tflite(self.module):  # it has lost what was unused
            assert_identical(calls(model, self.inputs), self.outputs)


def _constants(module, dtype):
    pairs = ((op, constant_array(op.output)) for op in module.walk() if isinstance(op, tfl.ConstOp))
    return [(op, array) for op, array in pairs if array is not None and array.dtype == dtype]


def _indices(all_details):
    return [detail["index"] for detail in all_details]


def _holds_reals(detail):
    return detail["dtype"] == np.float32 or bool(detail["quantization"][0])


def _is_exact(old, type):
    sizes = [np.dtype(detail["dtype"]).itemsize for detail in old if _holds_reals(detail)]
    return max(sizes) <= np.dtype(type).itemsize
