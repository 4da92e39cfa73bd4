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


def branch(x, n):
    """Seven ops, constants included, of which the optimiser leaves five. No two are alike."""
    weights = np.random.default_rng(n).normal(0, 0.3, (12, 12)).astype(np.float32)
    y = tfl.add(tfl.fully_connected(x, weights, None), weights[0])
    return tfl.logistic(tfl.relu(y))


def fan_out(ops):
    """One tensor feeds many heads of three layers, each of which is an output."""

    def body(x):
        x = tfl.tanh(x)
        return [tfl.tanh(tfl.reshape(tfl.mul(x, np.float32(n + 2)), [1, 3, 4])) for n in heads]

    heads = range(max(ops // 3, 2))
    return function(body, ROW)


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


def _named(name, body, *types):
    made = function(body, *types).body.block.first_op
    made.detach()
    made.sym_name = StringAttr(name)
    return made


def signatures(ops):
    """Many public functions, each with a signature."""
    functions = [_named(f"f{n}", lambda x, n=n: branch(x, n), ROW) for n in range(max(ops // 9, 2))]
    for n, each in enumerate(functions):
        set_io_names(each, [f"x{n}"], [f"y{n}"])
        set_signatures(each, [Signature(f"key{n}", (("x", 0),), (("y", 0),))])
    return verified(ModuleOp(functions))


def callees(ops, call=lambda callee, x: CallOp(callee.sym_name.data, [x], [ROW])):
    """A function that calls many private ones in turn. As many again are never called."""
    count = max(ops // 19, 2)
    private = [_named(f"f{n}", lambda x, n=n: branch(x, n), ROW) for n in range(2 * count)]
    main = _named("main", lambda x: x, ROW)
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
    return verified(ModuleOp([_named(f"f{n}", b, _vector("n")) for n, b in enumerate(bodies)]))
