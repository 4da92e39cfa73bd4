"""The types that each op claims for TOSA 1.0, and the text of each op, against mlir-opt."""

import re
from itertools import product

import pytest
from xdsl.dialects.builtin import bf16, f16, f32, f64, i1, i8, i16, i32, i64

from edgeir.dialects import tosa
from edgeir.dialects.core import PrintOptions, to_text
from edgeir.dialects.core.interfaces import why_not_conforming
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import run_pipeline
from support import ir, tosa_tools
from support.mlir_opt import mlir_opt, needs_mlir_opt
from support.tosa_cases import CASES, Uses, combinations

GENERIC = PrintOptions(generic=True)


def uses_of_all(pick):
    uses = Uses(0)
    for name in CASES:
        for types in pick(uses, combinations(name)):
            uses.add(name, types)
    return uses.module()


@pytest.fixture(scope="module")
def every_op():
    return uses_of_all(lambda uses, all: [uses.pick(*all)])


@pytest.mark.slow
@needs_mlir_opt
def test_mlir_validates_every_combination_of_types():
    module = uses_of_all(lambda uses, all: all)
    tosa_tools.validate(module)
    run_pipeline(module, "tosa-check-conformance")


@pytest.mark.slow
@needs_mlir_opt
@pytest.mark.parametrize(
    "name", ["cast", "add", "abs", "clamp", "reduce_max", "reduce_sum", "tile"]
)
def test_mlir_refuses_the_other_types(name):
    builds = {
        "cast": lambda x, type: tosa.cast(x, result_type=type),
        "add": lambda x, _: tosa.add(x, x),
        "abs": lambda x, _: tosa.abs(x),
        "clamp": lambda x, _: tosa.clamp(x, min_val=0, max_val=0),
        "tile": lambda x, _: tosa.tile(x, [2]),
    }
    build = builds.get(name, lambda x, _: getattr(tosa, name)(x, axis=0))
    elements = i1, i8, i16, i32, i64, f16, bf16, f32, f64
    for given, result in product(elements, elements if name == "cast" else [None]):
        module = ir.function(lambda x, result=result: build(x, result), tensor_type(given, [2]))
        op = module.body.block.first_op.get_return_op().operands[0].op
        if why_not_conforming(op):
            with pytest.raises(tosa_tools.Refused):
                tosa_tools.validate(module)


def without_names(module):
    return re.sub(r"%\w+", "%", to_text(module, GENERIC))


@needs_mlir_opt
def test_text_goes_through_mlir_opt_and_back(every_op):
    again = ir.parse(mlir_opt(to_text(every_op)))
    assert mlir_opt(to_text(again, GENERIC)) == mlir_opt(to_text(every_op, GENERIC))


@tosa_tools.needs_reference_model
def test_the_custom_form_of_later_versions_is_read(every_op):
    later = tosa_tools.reprinted(to_text(every_op, GENERIC))
    assert "stride([" in later
    assert tosa_tools.reprinted(to_text(ir.parse(later), GENERIC)) == later


def test_the_compact_form_is_read_back(every_op):
    compact = to_text(every_op, PrintOptions(compact=True))
    assert without_names(ir.parse(compact)) == without_names(every_op)


def test_a_rescale_keeps_the_order_of_its_text_as_in_the_first_release():
    entries = "scale32 = true, per_channel = false, output_unsigned = false, input_unsigned = false"
    module = ir.parse(f"""
        func.func @f(%x: tensor<1xi8>, %m: tensor<1xi32>) {{
          %0 = tosa.rescale %x, %m, %x, %x, %x {{{entries}}}
              : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>)
              -> tensor<1xi8>
          return
        }}""")
    assert f"{{{entries}, rounding_mode = SINGLE_ROUND}}" in to_text(module)
