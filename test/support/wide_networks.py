"""Programs of any size that are no plain chain: wide ones, trees, and those of many functions."""

import numpy as np
from xdsl.dialects.builtin import ModuleOp, StringAttr, f32
from xdsl.dialects.func import CallOp

from edgeir.dialects import relax, tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.companions.stablehlo import composite
from edgeir.dialects.tfl.interface import Signature, set_io_names, set_signatures
from support.ir import function, verified

ROW = tensor_type(f32, [1, 12])
SIZES = (1, 4, 6, 8)
TO_FIRST, TO_LAST = [0, 3, 1, 2], [0, 2, 3, 1]


def weights(seed, *sizes):
    return np.random.default_rng(seed).normal(0, 0.3, sizes).astype(np.float32)


def branch(x, n):
    """Seven ops, constants included, of which the optimiser leaves five. No two are alike."""
    matrix = weights(n, 12, 12)
    y = tfl.add(tfl.fully_connected(x, matrix, None), matrix[0])
    return tfl.logistic(tfl.relu(y))


def fan_out(ops):
    """One tensor feeds many heads of three layers, each of which is an output."""
    return WIDE_GRAPHS["reshaped_branches"](max(ops // 3, 2))


def fan_in(ops):
    """Many inputs, whose branches meet in one concatenation."""

    def body(*inputs):
        return tfl.concatenation([branch(x, n) for n, x in enumerate(inputs)], axis=1)

    return function(body, *[ROW] * max(ops // 7, 2))


def tree(ops):
    """Branches that fork in two, again and again, and whose leaves are then added up in pairs."""

    def grown(x, first, count):
        if count == 1:
            return branch(x, first)
        x, half = branch(x, first), count // 2
        return tfl.add(grown(x, 2 * first, half), grown(x, 2 * first + 1, count - half))

    return function(lambda x: grown(x, 1, max(ops // 15, 2)), ROW)


def named_function(name, body, *types):
    made = function(body, *types).body.block.first_op
    made.detach()
    made.sym_name = StringAttr(name)
    return made


def signatures(ops):
    """Many public functions, each with a signature."""
    functions = [
        named_function(f"f{n}", lambda x, n=n: branch(x, n), ROW) for n in range(max(ops // 9, 2))
    ]
    for n, each in enumerate(functions):
        set_io_names(each, [f"x{n}"], [f"y{n}"])
        set_signatures(each, [Signature(f"key{n}", (("x", 0),), (("y", 0),))])
    return verified(ModuleOp(functions))


def callees(ops, call=lambda callee, x: CallOp(callee.sym_name.data, [x], [ROW])):
    """A function that calls many private ones in turn. As many again are never called."""
    count = max(ops // 19, 2)
    private = [named_function(f"f{n}", lambda x, n=n: branch(x, n), ROW) for n in range(2 * count)]
    main = named_function("main", lambda x: x, ROW)
    end = main.get_return_op()
    for n in range(count):
        main.body.block.insert_op_before(op := call(private[n], end.operands[0]), end)
        end.operands = op.results
    for each in private:
        each.sym_visibility = StringAttr("private")
    return verified(ModuleOp([main, *private]))


def composites(ops):
    return callees(ops, lambda callee, x: composite("test.layer", [x], callee)[0].owner)


def _vector(size):
    return relax.tensor_type([size, 12], "float32")


def _casts(x, n):
    """Casts that restate what is known, bind a symbol to a known size, and bind a new one."""
    x = relax.match_cast(relax.relu(x), x.type)
    x = relax.match_cast(relax.tanh(x), _vector(f"same{n}"))
    unknown = relax.match_cast(relax.exp(x), relax.tensor_type(2, "float32"))
    return relax.match_cast(relax.negative(unknown), _vector(f"new{n}"))


def relax_casts(ops):
    """A chain in which casts keep binding symbols."""

    def body(x):
        for n in range(max(ops // 8, 2)):
            x = _casts(x, n)
        return x

    return function(body, _vector("n"))


def relax_functions(ops):
    bodies = (lambda x, n=n: _casts(x, n) for n in range(max(ops // 10, 2)))
    return verified(
        ModuleOp([named_function(f"f{n}", b, _vector("n")) for n, b in enumerate(bodies)])
    )


def branches(x, width):
    """Each has a constant of its own, so that `cse` merges none."""
    return [tfl.add(x, number + 0.5) for number in range(width)]


def reshaped_branches(x, width):
    return [tfl.tanh(tfl.reshape(y, [24, 8])) for y in branches(tfl.tanh(x), width)]


def branches_of_reshape(x, width):
    return [tfl.reshape(y, SIZES) for y in branches(tfl.reshape(x, [24, 8]), width)]


def transposed_branches(x, width):
    return [tfl.tanh(tfl.transpose(y, TO_FIRST)) for y in branches(tfl.tanh(x), width)]


def branches_of_transpose(x, width):
    return [tfl.transpose(y, TO_LAST) for y in branches(tfl.transpose(x, TO_FIRST), width)]


def join_of_transposes(x, width):
    parts = [tfl.transpose(tfl.softmax(y, beta=1.0), TO_FIRST) for y in branches(x, width)]
    return tfl.transpose(tfl.concatenation(parts, axis=1), TO_LAST)


def join_of_joins(x, width):
    return tfl.concatenation([tfl.concatenation([y, x]) for y in branches(x, width)])


def join_of_constants(x, width):
    return tfl.concatenation([x, *(tfl.neg(weights(n, *SIZES)) for n in range(width))])


def pack_of_reshapes(x, width):
    return tfl.pack([tfl.reshape(y, [24, 8]) for y in branches(x, width)])


def slices_of_join(x, width):
    joined = tfl.concatenation(branches(x, width))
    return [tfl.tanh(tfl.slice(joined, [n, 0, 0, 0], SIZES)) for n in range(width)]


def slices_across_parts(x, width):
    joined = tfl.concatenation(branches(x, width + 1))
    return [tfl.tanh(tfl.slice(joined, [n, 0, 0, 0], [2, 4, 6, 8])) for n in range(width)]


def covering_slices(x, width):
    tiled = tfl.tile(x, [width, 1, 1, 1])
    return [tfl.tanh(tfl.slice(tiled, [n, 0, 0, 0], SIZES)) for n in range(width)]


def slices_beside_other_users(x, width):
    tiled = tfl.tile(x, [2 * width, 1, 1, 1])
    slices = [tfl.slice(tiled, [2 * n, 0, 0, 0], SIZES) for n in range(width)]
    return slices + branches(tiled, width)


def slices_of_top_k(x, width):
    values, _ = tfl.topk_v2(tfl.tile(x, [1, 1, 1, width]), width + 1)
    return [tfl.slice(values, [0, 0, 0, 0], [1, 4, 6, n + 1]) for n in range(width)]


def split_and_join(x, width):
    pieces = tfl.split(0, tfl.transpose(tfl.tile(x, [width, 1, 1, 1]), TO_FIRST), num_splits=width)
    return tfl.concatenation([tfl.tanh(tfl.transpose(piece, TO_LAST)) for piece in pieces])


def layers_of_scale(x, width):
    scaled = tfl.mul(tfl.reshape(x, [24, 8]), weights(0, 8))
    return [tfl.fully_connected(scaled, weights(n, 4, 8), None) for n in range(width)]


def layers_of_weights(x, width):
    shared, rows = tfl.const(weights(0, 4, 8)), branches(tfl.reshape(x, [24, 8]), width)
    return [tfl.mul(tfl.fully_connected(tfl.tanh(y), shared, None), 2.0) for y in rows]


def users_of_constant(x, width):
    shared = tfl.const(weights(0, 8, 1, 1))
    parts = (tfl.transpose(tfl.softmax(y, beta=1.0), TO_FIRST) for y in branches(x, width))
    return [tfl.transpose(tfl.mul(part, shared), TO_LAST) for part in parts]


def formulas_of_one_tensor(x, width):
    return [tfl.maximum(x, tfl.mul(x, 1 / (n + 2))) for n in range(width)]


def chain_between_reshapes(x, width):
    y = tfl.reshape(x, [24, 8])
    for number in range(width):
        y = tfl.tanh(tfl.add(y, tfl.reshape(tfl.softmax(x, beta=number + 1.0), [24, 8])))
    return y


def zeros_before_atan2(x, width):
    y = x
    for _ in range(width):
        y = tfl.tanh(tfl.add(y, 0.0))
    return tfl.atan2(y, x)


def _block(x):
    y = tfl.transpose(tfl.relu(tfl.transpose(tfl.softmax(x, beta=1.0), TO_FIRST)), TO_LAST)
    return tfl.reshape(tfl.tanh(tfl.reshape(y, [24, 8])), SIZES)


def _many_functions(width):
    return ModuleOp(
        [named_function(f"f{n}", _block, tensor_type(f32, SIZES)) for n in range(width)]
    )


def _in_one_function(body):
    return lambda width: function(lambda x: body(x, width), tensor_type(f32, SIZES))


_BODIES = (
    *(reshaped_branches, branches_of_reshape, transposed_branches, branches_of_transpose),
    *(join_of_transposes, join_of_joins, join_of_constants, pack_of_reshapes),
    *(slices_of_join, slices_across_parts, covering_slices, slices_beside_other_users),
    *(slices_of_top_k, split_and_join, layers_of_scale, layers_of_weights, users_of_constant),
    *(formulas_of_one_tensor, chain_between_reshapes, zeros_before_atan2),
)
WIDE_GRAPHS = {body.__name__: _in_one_function(body) for body in _BODIES}
"""For each name, a function from the width to a module. Each aims at a few optimiser patterns."""
WIDE_GRAPHS["many_functions"] = _many_functions
