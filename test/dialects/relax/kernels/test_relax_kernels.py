import numpy as np
import pytest

from edgeir.dialects import relax
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.relax.ops import calls, structure
from edgeir.dialects.relax.runtime import bind
from edgeir.passes import run_pipeline
from support.ir import function, parse
from support.relax_kernel_cases import CASES, floats, ints
from support.relax_runs import assert_agree, compiled, flattened, program, run

ON_TVM = [case for case in CASES if case.formula is None]
BY_FORMULA = [case for case in CASES if case.formula is not None]
n, m = relax.symbol("n"), relax.symbol("m")


@pytest.fixture(scope="module")
def tvm_functions():
    return compiled([case.module for case in ON_TVM])


@pytest.mark.parametrize("index", range(len(ON_TVM)), ids=[case.name for case in ON_TVM])
def test_agrees_with_tvm(index, tvm_functions):
    case = ON_TVM[index]
    assert_agree(run(case.module, *case.inputs), tvm_functions[index](*case.inputs))


@pytest.mark.parametrize("case", BY_FORMULA, ids=lambda case: case.name)
def test_agrees_with_formula(case):
    assert_agree(run(case.module, *case.inputs), flattened(case.formula(*case.inputs)))


def test_every_op_has_a_case():
    structural = structure.__name__, calls.__name__
    operators = {op.name for op in relax.Relax.operations if op.__module__ not in structural}
    assert len(operators) == 110
    assert operators - {op.name for case in CASES for op in case.module.walk()} == set()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_random_inputs_give_the_inferred_types(case):
    main = case.module.body.block.first_op
    results = Evaluator().run(main, *random_inputs(main))
    bind(main.function_type.outputs.data, results, {})  # raises unless they fit


def test_properties_see_the_symbols():
    def body(x):
        return relax.clip(relax.strided_slice(x, 0, n - 2, n), 0, n), relax.reshape(x, [1, n])

    module = function(body, relax.tensor_type([n], "int32"))
    x = np.array([9, 9, -1, 7], np.int32)
    assert_agree(run(module, x), [np.array([0, 4], np.int32), x[None]])


def test_a_symbol_of_0_keeps_no_dim():
    module = function(lambda x: relax.reshape(x, [n, 2]), relax.tensor_type([2, n], "float32"))
    assert run(module, floats(2, 0))[0].shape == (0, 2)


def test_wide_integers_stay_exact():
    x = np.array([2**62 + 1, 2**62 + 3]) // 2
    module = program(lambda x: [relax.clip(x, 0.0, np.inf), relax.mean(x), relax.floor(x)], x)
    assert_agree(run(module, x), [x, np.array(2**61), x])


def test_shards_pass_through_calls_and_casts():
    module = parse("""
    !shard = !relax.tensor<[2], f32>
    func.func @main(%x: !relax.tensor<[4], f32>) -> !relax.tensor<[4], f32> {
      %0 = relax.ccl.scatter_from_worker0 %x, num_workers = 2 : (!relax.tensor<[4], f32>) -> !shard
      %1 = func.call @negate(%0) : (!shard) -> !shard
      %2 = relax.match_cast %1 : (!shard) -> !shard
      %3 = relax.ccl.allgather %2, num_workers = 2 : (!shard) -> !relax.tensor<[4], f32>
      return %3 : !relax.tensor<[4], f32>
    }
    func.func private @negate(%x: !shard) -> !shard {
      %0 = relax.negative %x : (!shard) -> !shard
      return %0 : !shard
    }""")
    x = floats(4)
    assert_agree(run(module, x), [-x])


def test_folding_keeps_the_shards():
    x = floats(4)
    module = function(lambda: relax.allgather(relax.scatter_from_worker0(relax.const(x), 2), 2))
    run_pipeline(module, "fold-constants")
    assert_agree(run(module), [x])


def _packed(x, starts, other):
    return relax.attention_var_len(x, x, x, starts, 0, other)


def _shards(x, count):
    return relax.scatter_from_worker0(relax.match_cast(x, relax.tensor_type([n])), count)


TOKENS = floats(1, 3, 1, 1)
REFUSALS = [
    ("it divides by zero", relax.divide, ints(2), np.zeros(2, np.int32)),
    ("it divides by zero", relax.floor_divide, ints(2), np.zeros(2, np.int32)),
    ("the dtypes differ: float32 and int32", relax.add, floats(2), ints(2)),
    ("could not be broadcast", relax.add, floats(2), floats(3)),
    ("not supported for the input types", relax.bitwise_not, floats(2)),
    (r"index -1 is outside \[0, 2\)", relax.take, floats(2), np.array([-1])),
    (r"target 2 is outside \[0, 2\)", relax.nll_loss, floats(2), np.array(2)),
    ("slice 1:3 is outside", lambda x: relax.strided_slice(x, 0, 1, 3, 1, True), floats(2)),
    ("5 elements cannot be cut into 4", lambda x: relax.split(x, 4), floats(5)),
    ("does not broadcast", relax.collapse_sum_like, floats(1), floats(2)),
    ("has 2 channels, and the weight needs 1", relax.conv1d, floats(1, 2, 1), floats(2, 1, 1)),
    ("cannot be resized", lambda x: relax.resize2d(x, (0, 2)), TOKENS),
    ("do not ascend from 0 to 3", _packed, TOKENS, np.array([0, 2]), np.array([0, 3])),
    ("2 sequences of queries meet 1", _packed, TOKENS, np.array([0, 2, 3]), np.array([0, 3])),
    ("among 2 workers", lambda x: _shards(x, 2), floats(3)),
    (
        r"workers differ: \[2, 3\]",
        lambda x: relax.concat([_shards(x, 2), _shards(x, 3)]),
        floats(6),
    ),
    ("from 2 workers, but there are 3", lambda x: relax.allgather(_shards(x, 3), 2), floats(6)),
    (
        "a dim is 3, but must be",
        lambda x: relax.match_cast(x, relax.tensor_type([m, m])),
        floats(2, 3),
    ),
]


@pytest.mark.parametrize("refusal", REFUSALS, ids=lambda refusal: refusal[0])
def test_refuses_what_the_types_left_open(refusal):
    message, body, *inputs = refusal
    module = function(body, *(relax.tensor_type(x.ndim) for x in inputs))
    with pytest.raises(DiagnosticError, match=f"cannot run on these inputs: .*{message}"):
        run(module, *inputs)
