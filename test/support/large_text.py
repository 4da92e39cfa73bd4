"""Large programs of real `tfl` ops in generic form, written a line at a time.

The chain is made of blocks of ten ops, as in a mobile network: two convolutions with constants of
their own, two activations, a pool and a residual sum. Every tensor has a name. In the quantised
chain every tensor has its own scale, and filters and biases have one for each channel.

The plain chain is as people and scripts write text: no names, small constants that never repeat,
and the custom form of the ops that have one.
"""

import random
import struct
from itertools import count

OPS_IN_BLOCK = 10
_NARROW = 8
_WIDE = range(16, 97, 2)
_WINDOW = 'fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32'
_OPTIONS = {
    "conv_2d": "dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, "
    f"{_WINDOW}, stride_w = 1 : i32",
    "max_pool_2d": "filter_height = 3 : i32, filter_width = 3 : i32, "
    f"{_WINDOW}, stride_w = 1 : i32",
    "add": 'fused_activation_function = "NONE"',
}


def _single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


class _Chain:
    def __init__(self, write, quantised):
        self.write, self.quantised = write, quantised
        self.rng, self.numbers = random.Random(0), count()

    def scale(self):
        return f"{_single(self.rng.uniform(0.001, 0.1)):.17g}"

    def activation(self, channels):
        element = "f32"
        if self.quantised:
            element = f"!quant.uniform<i8:f32, {self.scale()}:{self.rng.randint(-128, 127)}>"
        return f"tensor<1x14x14x{channels}x{element}>"

    def op(self, name, operands, type, properties=None):
        number, properties = next(self.numbers), properties or _OPTIONS.get(name)
        self.write(
            f'    %{number} = "tfl.{name}"({", ".join(value for value, _ in operands)})'
            + (f" <{{{properties}}}>" if properties else "")
            + f" : ({', '.join(type for _, type in operands)}) -> {type}"
            + f' loc("model/block_{number // OPS_IN_BLOCK}/{name}_{number}")\n'
        )
        return f"%{number}", type

    def constant(self, shape, literal, storage):
        dims = "x".join(map(str, shape))
        if not self.quantised:
            type = f"tensor<{dims}xf32>"
            return self.op("pseudo_const", [], type, f"value = dense<{literal}> : {type}")
        scales = ",".join(self.scale() for _ in range(shape[0]))
        type = f"tensor<{dims}x!quant.uniform<{storage}:f32:0, {{{scales}}}>>"
        value = f"dense<{literal}> : tensor<{dims}x{storage.partition('<')[0]}>"
        return self.op("pseudo_qconst", [], type, f"qtype = {type}, value = {value}")

    def convolution(self, input, inputs, outputs):
        """As MLIR prints constants, the filter is in hex and the bias is a list."""
        rng, size = self.rng, outputs * inputs
        if self.quantised:
            weights = rng.randbytes(size).replace(b"\x80", b"\x81")
            biases = (str(rng.randint(-9999, 9999)) for _ in range(outputs))
        else:
            weights = struct.pack(f"<{size}f", *(rng.random() - 0.5 for _ in range(size)))
            biases = (f"{_single(rng.gauss()):#.9g}" for _ in range(outputs))
        hex = f'"0x{weights.hex().upper()}"'
        filter = self.constant((outputs, 1, 1, inputs), hex, "i8<-127:127>")
        bias = self.constant((outputs,), f"[{', '.join(biases)}]", "i32")
        return self.op("conv_2d", [input, filter, bias], self.activation(outputs))

    def block(self, input, result_type):
        wide = self.rng.choice(_WIDE)
        x = self.convolution(input, _NARROW, wide)
        x = self.op("relu", [x], self.activation(wide))
        x = self.op("max_pool_2d", [x], x[1])
        x = self.convolution(x, wide, _NARROW)
        x = self.op("hard_swish", [x], self.activation(_NARROW))
        return self.op("add", [input, x], result_type or self.activation(_NARROW))


def _open_function(write, arguments, result_type):
    write('"builtin.module"() ({\n')
    signature = f"({', '.join(type for _, type in arguments)}) -> {result_type}"
    write(f'  "func.func"() <{{function_type = {signature}, sym_name = "main"}}> ({{\n')
    if arguments:
        write(f"  ^bb0({', '.join(f'{name}: {type}' for name, type in arguments)}):\n")


def _close_function(write, name, type):
    write(f'    "func.return"({name}) : ({type}) -> ()\n  }}) : () -> ()\n}}) : () -> ()\n')


def write_chain(write, ops, quantised=False):
    chain = _Chain(write, quantised)
    value, result_type = ("%arg0", chain.activation(_NARROW)), chain.activation(_NARROW)
    _open_function(write, [value], result_type)
    for left in reversed(range(ops // OPS_IN_BLOCK)):
        value = chain.block(value, None if left else result_type)
    _close_function(write, *value)


def write_plain_chain(write, ops, custom=True):
    """Blocks of ten ops: a dense layer, a scale, two sums and two activations.

    Without `custom`, all ops are in generic form, which mlir-opt reads without knowing `tfl`.
    """
    rng, numbers, width = random.Random(0), count(), _NARROW

    def define(text, type):
        write(f"  %{(number := next(numbers))} = {text}\n")
        return f"%{number}", type

    def op(name, operands, type, properties=""):
        values, types = (", ".join(column) for column in zip(*operands, strict=True))
        if custom and name in ("add", "mul"):
            if all(each == type for _, each in operands):
                return define(f"tfl.{name} {values} {{{properties}}} : {type}", type)
            return define(f"tfl.{name}({values}) <{{{properties}}}> : ({types}) -> {type}", type)
        properties = properties and f" <{{{properties}}}>"
        return define(f'"tfl.{name}"({values}){properties} : ({types}) -> {type}', type)

    def constant(shape, literal):
        type = f"tensor<{'x'.join(map(str, shape))}xf32>"
        value = f"dense<{literal}> : {type}"
        if rng.random() < 0.5 and custom:
            return define(f"arith.constant {value}", type)
        return define(f'"tfl.pseudo_const"() <{{value = {value}}}> : () -> {type}', type)

    def floats(size):
        return [round(rng.uniform(1, 100), rng.randint(1, 6)) for _ in range(size)]

    type, unfused = f"tensor<1x{width}xf32>", _OPTIONS["add"]
    write(f"func.func @main(%arg0: {type}) -> {type} {{\n")
    x = "%arg0", type
    for left in reversed(range(ops // OPS_IN_BLOCK)):
        inputs, width = width, rng.randint(2, 12) if left else _NARROW
        type = f"tensor<1x{width}xf32>"
        weights, bias = constant((width, inputs), *floats(1)), constant((width,), floats(width))
        layout = 'keep_num_dims = false, weights_format = "DEFAULT"'
        x = op("fully_connected", [x, weights, bias], type, f"{unfused}, {layout}")
        x = op("relu", [x], type)
        x = op("mul", [x, constant((1,), *floats(1))], type, unfused)
        x = op("add", [x, constant((1, width), [floats(width)])], type, unfused)
        x = op("tanh", [x], type)
        x = op("add", [x, x], type, unfused)
    write(f"  return {x[0]} : {type}\n}}\n")


def write_constant(write, megabytes):
    """A function that returns one constant of floats."""
    rng, size = random.Random(0), 250_000
    piece = struct.pack(f"<{size}f", *(rng.random() for _ in range(size))).hex().upper()
    type = f"tensor<{megabytes}x{size}xf32>"
    _open_function(write, [], type)
    write('    %0 = "tfl.pseudo_const"() <{value = dense<"0x')
    for _ in range(megabytes):
        write(piece)
    write(f'"> : {type}}}> : () -> {type}\n')
    _close_function(write, "%0", type)
