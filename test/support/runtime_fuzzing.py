"""One random graph before and after several pipelines, judged by the real runtimes."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from random import Random

import numpy as np
from xdsl.dialects.builtin import ModuleOp

from edgeir import DiagnosticError
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.shapes import element_of, shape_of
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.core.verify import verify
from edgeir.dialects.tfl.runtimes import Runtime, RuntimeFailure
from edgeir.dialects.tfl.targets import LITERT, MICRO, XNNPACK
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.passes import Instrumentation, parse_pipeline, random_graph, run_pipeline
from support.batches import is_refusal
from support.compare import evaluate, random_array
from support.fuzzing import broken_promise, changes_again, repaired
from support.ir import from_tflite, to_tflite
from support.rounding import difference, has_two_kernels, rounding_spread

TARGETS = {"reference": LITERT, "litert": LITERT, "xnnpack": XNNPACK}
if find_spec("tflite_micro"):
    TARGETS["micro"] = MICRO

FASTEST = "tfl-optimize{target=xnnpack}"

_parse = cache(parse_pipeline)


@dataclass
class Model:
    module: ModuleOp
    file: bytes

    @classmethod
    def of(cls, module):
        verify(module)
        return cls(module, to_tflite(module))

    def has_hazard(self, runtime):
        return bool(TARGETS[runtime].hazards(self.module))

    def suits_micro(self):
        """Micro infers no shapes, so it is no judge of a model with dynamic ones."""
        values = (value for op in self.module.walk() for value in (*op.operands, *op.results))
        shapes = (shape_of(value) for value in values)
        is_static = all(shape is None or None not in shape for shape in shapes)
        return is_static and MICRO.fits(self.module)


class _StatedSteps(Instrumentation):
    """The most that a rewrite says it moves quantised results."""

    most = 0

    def check_rewrite(self, rewrite):
        self.most = max(self.most, rewrite.steps)


class Trial:
    """The checks of one module. `findings` lists what fails, and `counts` what was compared."""

    def __init__(self, module, seed, is_isolated=False):
        # A model from a file also has names, versions and default sizes, but is slower to make.
        self._is_reloaded = seed % 5 == 0
        module = from_tflite(to_tflite(module)) if self._is_reloaded else module
        self.findings, self.counts = [], Counter()
        self._dice, self._seed = Random(seed), seed
        self._runtimes = {name: Runtime(name, 20, is_isolated) for name in TARGETS}
        self._original = Model.of(module)
        self._arguments = entry_function(module).args
        first = shape_of(self._arguments[0])[:1]
        self._has_batch = [bool(first) and shape_of(x)[:1] == first for x in self._arguments]
        self._input_sets = self._draw_inputs()
        self._interpreted = [evaluate(module, *inputs) for inputs in self._input_sets]
        self._spread = cache(lambda steps: rounding_spread(module, self._input_sets, steps))
        self._right = {}
        """The original's outputs on each runtime that gets it right."""
        self._wrong = {}
        """For the others, whether a known hazard is the cause."""
        self._held_back = False

    def run(self):
        for runtime in TARGETS:
            self._check_original(runtime)
        seen = {self._original.file}
        for pipeline in self.pipelines():
            if (changed := self._apply(pipeline)) and changed[0].file not in seen:
                seen.add(changed[0].file)
                self._check_changed(pipeline, *changed)
        return self

    def pipelines(self):
        operators = sorted(set(filter(None, map(operator_of, self._original.module.walk()))))
        avoided = ",".join(self._dice.sample(operators, min(len(operators), 2)))
        rank = f"max-rank={self._dice.choice([3, 4, 4])}"
        legal = self._dice.choice(["target=micro", "target=gpu", "target=xnnpack", rank, rank])
        if avoided and self._dice.random() < 0.5:
            legal = f"avoid={avoided}"
        yield "tfl-optimize"
        if self._held_back:  # Otherwise the same rewrites would be made again.
            yield "tfl-optimize{target=litert}"
        yield FASTEST
        yield f"tfl-legalize{{{legal} partial}}"
        if any(self._has_batch):
            axes = ",".join("0" if has else "none" for has in self._has_batch)
            size = self._dice.choice([2 * len(self._input_sets[0][0])] * 2 + ["dynamic"])
            yield f"tfl-set-batch{{size={size} axes={axes}}}"

    def _draw_inputs(self):
        """Two calls, which together make a batch."""
        rng = np.random.default_rng(self._seed)
        first, second = [], []
        for argument, has_batch in zip(self._arguments, self._has_batch, strict=True):
            sizes = enumerate(shape_of(argument))
            shape = [size or (rng.integers(1, 5) if axis else 1) for axis, size in sizes]
            dtype = dtype_of(element_of(argument))
            first.append(random_array(rng, shape, dtype))
            second.append(random_array(rng, shape, dtype) if has_batch else first[-1])
        return [first, second]

    def _check_original(self, runtime):
        """A runtime may fail on it only where its target says so."""
        model = self._original
        if runtime == "micro" and not model.suits_micro():
            return
        try:
            outputs = self._runtimes[runtime].run(model.file, self._input_sets)
            fault = self._difference(outputs, self._interpreted, steps=1)
            if fault and self._parts_from_reference(runtime):
                fault = None  # The changed models must still agree with these outputs.
                self.counts[runtime, "graphs on which LiteRT's own kernels disagree"] += 1
        except RuntimeFailure as failure:
            fault = failure.diagnostics[0].message
        if not fault:
            self._right[runtime] = outputs
            self.counts[runtime, "graphs"] += 1
            return
        self._wrong[runtime] = model.has_hazard(runtime)
        if self._wrong[runtime]:
            self.counts[runtime, "known hazards"] += 1
        else:
            self.findings.append(f"the original on {runtime}: {fault}")

    def _parts_from_reference(self, runtime):
        is_optimized = runtime in ("litert", "xnnpack") and not self._original.has_hazard(runtime)
        return is_optimized and any(map(has_two_kernels, self._original.module.walk()))

    def _apply(self, pipeline):
        """The changed model and the steps that its rewrites state; None after an error."""
        name = pipeline if "optimize" in pipeline else pipeline.partition("{")[0]
        module, steps = self._original.module.clone(), _StatedSteps()
        try:
            with collect_diagnostics() as said:
                run_pipeline(module, _parse(pipeline), instrumentations=[steps], verify_each=False)
                model = Model.of(module)
        except DiagnosticError as error:
            if name == "tfl-set-batch" and is_refusal(error):
                self.counts[name, "refused"] += 1
            else:
                self.findings.append(f"{pipeline}: {error}")
            return None
        self._held_back = any("held back" in each.message for each in said)
        self.counts[name, "changed"] += model.file != self._original.file
        return model, steps.most

    def _check_changed(self, pipeline, model, stated_steps):
        if "optimize" in pipeline:
            may_grow = pipeline == FASTEST  # A second run then has another 5% to spend.
            if fault := broken_promise(self._original.file, model.file, may_grow):
                self.findings.append(f"{pipeline}: {fault}")
            if self._is_reloaded and not may_grow and changes_again(model.file, _parse(pipeline)):
                self.findings.append(f"{pipeline}: a second run changes more")
        for runtime in TARGETS:
            if not self._must_run(runtime, pipeline, model):
                continue
            self.counts[runtime, "changed models"] += 1
            try:
                fault = self._fault_on(runtime, pipeline, model, stated_steps)
            except RuntimeFailure as failure:
                fault = failure.diagnostics[0].message
            if fault:
                self.findings.append(f"{pipeline} on {runtime}: {fault}")

    def _must_run(self, runtime, pipeline, model):
        """What ran before still runs, and so does what a target says that it takes."""
        if runtime in self._wrong and (not self._wrong[runtime] or model.has_hazard(runtime)):
            return False  # The fault came with the original.
        if "set-batch" in pipeline and self._keeps_inputs(model) and model.has_hazard(runtime):
            return False  # The batch was dynamic already, and the hazard spared a batch of 1.
        if runtime != "micro":
            return True
        is_kept = pipeline == "tfl-optimize" or re.search("target=micro|set-batch", pipeline)
        is_promised = is_kept and runtime in self._right and "dynamic" not in pipeline
        return is_promised or model.suits_micro()

    def _keeps_inputs(self, model):
        types = [argument.type for argument in entry_function(model.module).args]
        return types == [argument.type for argument in self._arguments]

    def _fault_on(self, runtime, pipeline, model, stated_steps):
        runner, expected = self._runtimes[runtime], self._right.get(runtime, self._interpreted)
        if "set-batch" in pipeline:
            calls = zip(*self._input_sets, self._has_batch, strict=True)
            inputs = [np.concatenate([a, b]) if has_batch else a for a, b, has_batch in calls]
            outputs = _halves(runner.run(model.file, [inputs])[0], expected[0])
        else:
            outputs = runner.run(model.file, self._input_sets)
        # Only the reference kernels round in one way, whatever the shapes and the neighbours.
        steps = max(stated_steps, runtime != "reference")
        fault = self._difference(outputs, expected, steps)
        if fault and self._may_mend(runtime, pipeline):
            fault = self._difference(outputs, self._interpreted, steps)
        if fault:
            return fault
        if runtime == "xnnpack" and pipeline in ("tfl-optimize", FASTEST):
            # XNNPACK may not even load an original that has a hazard.
            original = self._original.file
            loadable = original if runtime in self._right else repaired(original)
            before, after = map(runner.partitions, (loadable, model.file))
            if after > before and after > runner.partitions(repaired(original)):
                return f"{after} partitions, not {before}"
        return None

    def _may_mend(self, runtime, pipeline):
        """A hazard may have been slight, and a table holds the results of the reference kernel."""
        makes_table = "legalize" in pipeline and self._parts_from_reference(runtime)
        return makes_table or self._original.has_hazard(runtime)

    def _difference(self, output_sets, expected_sets, steps):
        fault = difference(output_sets, expected_sets)
        if fault and steps:
            return difference(output_sets, expected_sets, self._spread(steps))
        return fault


def _halves(outputs, single):
    """The outputs of a batch, as those of two calls. One that has not grown is that of both."""
    pairs = []
    for output, example in zip(outputs, single, strict=True):
        sizes = enumerate(zip(output.shape, example.shape, strict=False))
        grown = next((axis for axis, (new, old) in sizes if new == 2 * old), None)
        pairs.append([output, output] if grown is None else np.split(output, 2, grown))
    return list(zip(*pairs, strict=True))


def try_seed(seed, is_isolated=False):
    with collect_diagnostics():
        return Trial(random_graph(seed), seed, is_isolated).run()
