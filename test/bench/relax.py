"""Building and inferring 2,000 ops, against TVM: python test/bench/relax.py

Both emit from Python, on a tensor of (n, 8, 16, 16) with a symbolic n. The times are CPU time.
"""

import gc
from statistics import median
from time import process_time
from types import SimpleNamespace

import tvm
from xdsl.ir import Block

from edgeir.dialects import relax
from edgeir.dialects.core.staging import building

RUNS, LENGTH = 5, 2_000
PARAMETERS = {"filter": [8, 8, 3, 3], "bias": [8, 1, 1], "matrix": [8, 8]}
MIX = [
    lambda ops, x, p: ops.conv2d(x, p.filter, padding=(1, 1)),
    lambda ops, x, p: ops.add(x, p.bias),
    lambda ops, x, p: ops.relu(x),
    lambda ops, x, p: ops.max_pool2d(x, pool_size=(3, 3), padding=(1, 1)),
    lambda ops, x, p: ops.permute_dims(x, [0, 2, 3, 1]),
    lambda ops, x, p: ops.matmul(x, p.matrix),
    lambda ops, x, p: ops.reshape(x, [p.n, 256, 8]),
    lambda ops, x, p: ops.softmax(x),
    lambda ops, x, p: ops.reshape(x, [p.n, 8, 16, 16]),
    lambda ops, x, p: ops.multiply(x, x),
]
CHAINS = {
    "the mix of ten": MIX,
    "conv2d": MIX[:1],
    "max_pool2d": MIX[3:4],
    "reshape": MIX[8:9],
    "multiply": MIX[9:],
    "relu": MIX[2:3],
}
TVM_OPS = SimpleNamespace(**vars(tvm.relax.op) | vars(tvm.relax.op.nn))


def ours(steps):
    n = relax.symbol("n")
    shapes = [[n, 8, 16, 16], *PARAMETERS.values()]
    block = Block(arg_types=[relax.tensor_type(shape, "float32") for shape in shapes])
    x, *rest = block.args
    parameters = SimpleNamespace(n=n, **dict(zip(PARAMETERS, rest, strict=True)))
    with building(block):
        start = process_time()
        for step in steps:
            x = step(relax, x, parameters)
        return process_time() - start, [*map(str, relax.info_of(x).dims)]


def tvms(steps):
    n = tvm.tirx.Var("n", "int64")
    shapes = {"x": [n, 8, 16, 16]} | PARAMETERS
    x, *rest = (tvm.relax.Var(k, tvm.relax.TensorType(v, "float32")) for k, v in shapes.items())
    parameters = SimpleNamespace(n=n, **dict(zip(PARAMETERS, rest, strict=True)))
    builder = tvm.relax.BlockBuilder()
    with builder.function("main", [x, *rest]):
        with builder.dataflow():
            start = process_time()
            for step in steps:
                x = builder.emit(step(TVM_OPS, x, parameters))
            elapsed = process_time() - start
            x = builder.emit_output(x)
        builder.emit_func_output(x)
    return elapsed, ["n" if dim.same_as(n) else str(int(dim)) for dim in x.ty.shape]


def microseconds(build, steps):
    gc.collect()
    elapsed, shape = build(steps * (LENGTH // len(steps)))
    assert shape == ["n", "8", "16", "16"]
    return elapsed / LENGTH * 1e6


def main():
    gc.freeze()  # or the collector walks all that importing TVM left behind
    print("| Chain | edgeir, for each op | TVM | Speed against TVM |")
    print("|---|---|---|---|")
    for name, steps in CHAINS.items():
        rounds = [[microseconds(build, steps) for build in (ours, tvms)] for _ in range(RUNS)]
        own, other = map(median, zip(*rounds, strict=True))
        print(f"| {name} | {own:.0f} µs | {other:.0f} µs | {other / own:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
