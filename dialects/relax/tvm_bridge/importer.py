"""TVM's module as ours. A call's arguments and attributes go to the builder of the same name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from inspect import signature
from operator import add, floordiv, mod, mul, sub
from typing import Any

import tvm
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Region, SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.locations import location_naming, read_at
from edgeir.dialects.core.staging import building, stage
from edgeir.dialects.core.symbols import fresh_names
from edgeir.dialects.core.verify import verify
from edgeir.dialects.relax import struct_info
from edgeir.dialects.relax.dialect import Relax
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.builder import RelaxBuilder
from edgeir.dialects.relax.ops.calls import call as call_function
from edgeir.dialects.relax.ops.structure import const, match_cast
from edgeir.dialects.relax.symbolic import RESERVED_WORDS, Dim, Expr, max_dim, min_dim, symbol

_ARITHMETIC: dict[type, Any] = {
    tvm.tirx.Add: add,
    tvm.tirx.Sub: sub,
    tvm.tirx.Mul: mul,
    tvm.tirx.FloorDiv: floordiv,
    tvm.tirx.FloorMod: mod,
    tvm.tirx.Min: min_dim,
    tvm.tirx.Max: max_dim,
}


class _Unsupported(Exception):
    """Names what the dialect has no counterpart of."""


def import_module(irmodule: Any) -> ModuleOp:
    if not isinstance(irmodule, tvm.IRModule):
        raise TypeError(f"from_tvm takes a tvm.IRModule, not a {type(irmodule).__name__}")
    importer = _ModuleImporter(irmodule)
    names = (
        n.name_hint for n, f in irmodule.functions_items() if isinstance(f, tvm.relax.Function)
    )
    module = ModuleOp([*map(importer.function, names)])
    verify(module)
    return module


class _ModuleImporter:
    def __init__(self, irmodule: Any) -> None:
        self.irmodule = irmodule
        self.functions: dict[str, FuncOp | None] = {}
        """The imported functions; an entry is None while its function is being imported."""

    def function(self, name: str) -> FuncOp:
        if name not in self.functions:
            if not isinstance(source := self.irmodule[name], tvm.relax.Function):
                raise _Unsupported(f"TVM's {type(source).__name__}")
            self.functions[name] = None
            self.functions[name] = _FunctionImporter(self, name).function(source)
        if (function := self.functions[name]) is None:
            raise _Unsupported("a recursive call")
        return function


@cache
def _builders() -> dict[str, RelaxBuilder]:
    return {op.name: RelaxBuilder(op) for op in Relax.operations if issubclass(op, RelaxOp)}


def _build(name: str, *arguments: Any) -> SSAValue:
    result: SSAValue = _builders()[f"relax.{name}"](*arguments)
    return result


class _FunctionImporter:
    def __init__(self, module: _ModuleImporter, name: str) -> None:
        self.module = module
        self.name = name
        self.block = Block()
        self.values: dict[Any, SSAValue] = {}
        self.symbols: dict[Any, Expr] = {}

    def function(self, function: Any) -> FuncOp:
        for parameter in function.params:
            with self.at(parameter.name):
                argument = self.block.insert_arg(self.type(parameter.ty), len(self.block.args))
            argument.location = location_naming([parameter.name]) or argument.location
            argument.name_hint = _identifier(parameter.name)
            self.values[parameter] = argument
        for block in function.body.blocks:
            for binding in block.bindings:
                with self.at(binding.var.name):
                    self.values[binding.var] = self.binding(binding)
        with self.at("return"):
            result = self.value(function.body.body)
            stage(ReturnOp(result))
        visibility = None if "global_symbol" in function.attrs else "private"
        op = FuncOp(
            self.name, (self.block.arg_types, [result.type]), Region(self.block), visibility
        )
        op.location = read_at(f"@{self.name}")
        return op

    @contextmanager
    def at(self, variable: str) -> Iterator[None]:
        """Build at the end of the block. TVM's variable is the position of ops and errors."""
        position, last = f"@{self.name}:{variable}", self.block.last_op
        try:
            with building(self.block):
                yield
        except _Unsupported as what:
            raise error(f"the relax dialect has no counterpart of {what}", position) from None
        except (VerifyException, ArithmeticError) as fault:
            raise error(str(fault), position) from None
        op = self.block.last_op
        while op is not None and op is not last:
            op.location, op = read_at(position), op.prev_op

    def binding(self, binding: Any) -> SSAValue:
        value = self.value(binding.value)
        if isinstance(binding, tvm.relax.MatchCast):
            return match_cast(value, self.type(binding.ty))
        return value

    def value(self, expr: Any) -> SSAValue:
        match expr:
            case tvm.ir.Var() if expr in self.values:
                return self.values[expr]
            case tvm.ir.GenericConst():
                return const(expr.value.numpy())
            case tvm.relax.ShapeExpr():
                return _build("shape", self.plain(expr.values))
            case tvm.relax.Tuple():
                return _build("tuple", [*map(self.value, expr.fields)])
            case tvm.relax.TupleGetItem():
                return _build("tuple_get_item", self.value(expr.tuple_value), expr.index)
            case tvm.relax.Call(op=tvm.ir.Op()):
                return self.operator(expr)
            case tvm.relax.Call(op=tvm.ir.GlobalVar()):
                callee = self.module.function(expr.op.name_hint)
                return call_function(callee, *map(self.value, expr.args))
            case _ if tvm.ir.is_prim_expr(expr):
                return _build("prim_value", self.plain(expr), str(expr.ty))
        raise _Unsupported(f"TVM's {type(expr).__name__}")

    def operator(self, call: Any) -> SSAValue:
        if (builder := _builders().get(call.op.name)) is None:
            raise _Unsupported(f"the op '{call.op.name}'")
        properties, parameters = builder.op_type.property_specs(), [*signature(builder).parameters]
        declared = [argument.name for argument in call.op.arguments]
        is_declared = len(declared) >= len(call.args) and set(declared) <= set(parameters)
        # Some of our properties, such as the bounds of a slice, are arguments in TVM.
        arguments = {
            name: self.plain(argument) if name in properties else self.value(argument)
            for name, argument in zip(
                declared if is_declared else parameters, call.args, strict=False
            )
        }
        for name in properties.keys() - arguments.keys():
            if hasattr(call.attrs, name):
                arguments[name] = self.plain(getattr(call.attrs, name))
        result: SSAValue = builder(**arguments)
        return result

    def plain(self, node: Any) -> Any:
        match node:
            case None | int() | float():
                return node
            case str() | tvm.DataType() | tvm.ir.PrimType():
                return str(node)
            case tvm.tirx.FloatImm():
                return node.value
            case tvm.ir.Array():
                return [*map(self.plain, node)]
            case tvm.relax.Tuple():
                return self.plain(node.fields)
            case tvm.tirx.IndexMap():
                return self.plain(node.initial_indices), self.plain(node.final_indices)
            case tvm.relax.VDevice():
                return f"{node.target.kind.name}:{node.vdevice_id}:{node.memory_scope}"
        return self.dim(node)

    def dim(self, expr: Any) -> Dim:
        match expr:
            case tvm.tirx.IntImm():
                return int(expr.value)
            case tvm.tirx.Cast():
                return self.dim(expr.value)
            case tvm.ir.Var() if expr not in self.values:
                return self.symbol(expr)
        if type(expr) not in _ARITHMETIC:
            raise _Unsupported(f"the dim '{expr}'")
        dim: Dim = _ARITHMETIC[type(expr)](self.dim(expr.a), self.dim(expr.b))
        return dim

    def symbol(self, variable: Any) -> Expr:
        """TVM tells variables apart as objects, so a name may need a number."""
        if variable not in self.symbols:
            taken, stem = (
                RESERVED_WORDS | {*map(str, self.symbols.values())},
                _identifier(variable.name),
            )
            name = next(fresh_names(f"{stem}_", taken, 1)) if stem in taken else stem
            self.symbols[variable] = symbol(name)
        return self.symbols[variable]

    def type(self, type: Any) -> struct_info.StructInfo[Any]:
        match type:
            case tvm.relax.TensorType():
                dims = None if type.shape is None else type.shape.ty.values
                dtype, vdevice = self.plain(type.dtype), self.plain(type.vdevice)
                return struct_info.tensor_type(self.extent(dims, type.ndim), dtype, vdevice)
            case tvm.relax.ShapeType():
                return struct_info.shape_type(self.extent(type.values, type.ndim))
            case tvm.ir.PrimType():
                return struct_info.prim_type(str(type))
            case tvm.relax.TupleType():
                return struct_info.tuple_type(map(self.type, type.fields))
            case tvm.relax.AnyType():
                return struct_info.OBJECT
        raise _Unsupported(f"the type {type}")

    def extent(self, dims: Any, rank: int) -> list[Dim] | int | None:
        if dims is not None:
            return [*map(self.dim, dims)]
        return None if rank < 0 else rank


def _identifier(name: str) -> str:
    return re.sub(r"\W|^(?=\d|$)", "_", name, flags=re.ASCII)
