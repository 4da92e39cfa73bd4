"""Our module as TVM's. An op's name finds TVM's builder, whose arguments it shares."""

from collections.abc import Callable
from functools import reduce
from operator import add, attrgetter, floordiv, mod, mul
from typing import Any

import tvm
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.constants import to_array
from edgeir.dialects.core.diagnostics import DiagnosticError, op_error
from edgeir.dialects.relax import struct_info
from edgeir.dialects.relax.index_maps import INDEX_MAP
from edgeir.dialects.relax.ops import structure
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.calls import callee_name
from edgeir.dialects.relax.properties import VDEVICE
from edgeir.dialects.relax.symbolic import Dim, Expr, Factor

_FUNCTIONS = {"//": floordiv, "%": mod, "min": tvm.tirx.min, "max": tvm.tirx.max}
# Properties that TVM's builders take only as IR nodes.
_IMMEDIATES: dict[str, Callable[[Any], Any]] = {
    "scale": lambda v: v if isinstance(v, bool) else tvm.tirx.FloatImm("float32", v),
    "window_size": lambda v: tvm.tirx.IntImm("int32", v),
}


def export_module(module: ModuleOp) -> Any:
    exporter = _ModuleExporter(module)
    for op in module.ops:
        if not isinstance(op, FuncOp) or op.is_declaration:
            raise op_error(op, "has no counterpart in TVM")
        exporter.function(op.sym_name.data, op)
    irmodule = exporter.builder.get()
    if exporter.vdevices:
        irmodule.update_global_info("vdevice", [*exporter.vdevices.values()])
    return irmodule


class _ModuleExporter:
    def __init__(self, module: ModuleOp) -> None:
        self.builder = tvm.relax.BlockBuilder()
        self.sources = {op.sym_name.data: op for op in module.ops if isinstance(op, FuncOp)}
        self.functions: dict[str, Any] = {}
        """The exported functions; an entry is None while its function is being exported."""
        self.vdevices: dict[str, Any] = {}
        """TVM compares devices as objects, so each is made once."""

    def function(self, name: str, user: Operation) -> Any:
        if name not in self.functions:
            self.functions[name] = None
            self.functions[name] = _FunctionExporter(self).export(self.sources[name])
        if self.functions[name] is None:
            raise op_error(user, "is recursive, which to_tvm does not support")
        return self.functions[name]

    def vdevice(self, name: str | None) -> Any:
        if name is not None and name not in self.vdevices:
            target, index, *scope = name.split(":")
            self.vdevices[name] = tvm.relax.VDevice(target, int(index), *scope)
        return name and self.vdevices[name]


class _FunctionExporter:
    def __init__(self, module: _ModuleExporter) -> None:
        self.module = module
        self.builder = module.builder
        self.values: dict[SSAValue, Any] = {}
        self.symbols: dict[str, Any] = {}

    def export(self, function: FuncOp) -> Any:
        *ops, terminator = function.body.block.ops
        assert isinstance(terminator, ReturnOp)
        for op in ops:
            if (callee := callee_name(op)) is not None:  # TVM builds one function at a time
                self.module.function(callee, op)
        name, visibility = function.sym_name.data, function.sym_visibility
        is_private = visibility is not None and visibility.data == "private"
        op = function
        try:
            for argument in function.args:
                hint = argument.name_hint or f"arg{argument.index}"
                self.values[argument] = tvm.relax.Var(hint, self.type(argument.type))
            with self.builder.function(name, [*self.values.values()], private=is_private):
                with self.builder.dataflow():
                    for op in ops:
                        self.emit(op)
                    results = [self.values[value] for value in terminator.operands]
                    result = results[0] if len(results) == 1 else tvm.relax.Tuple(results)
                    output = self.builder.emit_output(result)
                return self.builder.emit_func_output(output)
        except DiagnosticError:
            raise
        except (RuntimeError, TypeError, ValueError) as fault:
            raise op_error(op, f"is refused by TVM: {fault}") from None

    def emit(self, op: Operation) -> None:
        operands = [self.values[value] for value in op.operands]
        if (callee := callee_name(op)) is not None:
            call = self.builder.emit(self.module.functions[callee](*operands))
            for result in op.results:
                self.values[result] = call if len(op.results) == 1 else call[result.index]
        elif isinstance(op, RelaxOp):
            self.values[op.result] = self.expression(op, operands)
        else:
            raise op_error(op, "has no counterpart in TVM")

    def expression(self, op: RelaxOp, operands: list[Any]) -> Any:
        match op:
            case structure.ConstantOp():
                array = to_array(op.value)
                constant = tvm.relax.const(array, array.dtype.name)
                (device,) = map(self.module.vdevice, struct_info.vdevices_in(op.result.type))
                return self.moved(constant, device) if device else constant
            case structure.ShapeOp():
                return tvm.relax.ShapeExpr([*map(self.dim, op.option("values"))])
            case structure.ShapeOfOp():
                return self.builder.emit(tvm.relax.op.shape_of(*operands))
            case structure.PrimValueOp():
                value = self.plain(op.option("value"))
                return tvm.relax.prim_value(value, struct_info.info_of(op.result).dtype)
            case structure.TupleOp():
                return tvm.relax.Tuple(operands)
            case structure.TupleGetItemOp():
                return self.field(operands[0], op.option("index"))
            case structure.MatchCastOp():
                return self.builder.match_cast(operands[0], self.type(op.result.type))
        return self.builder.emit(self.call(op, operands), op.result.name_hint or "")

    def moved(self, tensor: Any, device: Any) -> Any:
        return self.builder.emit(tvm.relax.op.to_vdevice(tensor, device))

    def field(self, fields: Any, index: int) -> Any:
        return self.builder.emit(tvm.relax.TupleGetItem(fields, index))

    def call(self, op: RelaxOp, operands: list[Any]) -> Any:
        path = op.name.removeprefix("relax.").replace("dist.", "distributed.")
        named = {spec.name: x for spec, x in zip(op.operand_specs(), operands, strict=False)}
        properties = {name: self.option(op, name) for name in op.property_specs()}
        return attrgetter(path)(tvm.relax.op)(**named, **properties)

    def option(self, op: RelaxOp, name: str) -> Any:
        if (value := op.option(name)) is None:
            return None
        if op.property_specs()[name].constr is VDEVICE:
            return self.module.vdevice(value)
        if op.property_specs()[name].constr is INDEX_MAP:
            indices, results = _FunctionExporter(self.module).plain(value)  # with its own symbols
            return tvm.tirx.IndexMap(indices, results, None)
        return _IMMEDIATES.get(name, self.plain)(value)

    def plain(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return [*map(self.plain, value)]
        return self.dim(value) if isinstance(value, Expr) else value

    def dim(self, dim: Dim) -> Any:
        if isinstance(dim, int):
            return tvm.tirx.IntImm("int64", dim)
        terms = (reduce(mul, map(self.factor, m), self.dim(scale)) for m, scale in dim.terms)
        return reduce(add, terms)

    def factor(self, factor: Factor) -> Any:
        if isinstance(factor, str):
            return self.symbols.setdefault(factor, tvm.tirx.Var(factor, "int64"))
        return _FUNCTIONS[factor.function](self.dim(factor.lhs), self.dim(factor.rhs))

    def type(self, type: Attribute) -> Any:
        if isinstance(type, (struct_info.TensorStructInfo, struct_info.ShapeStructInfo)):
            info = type.info
            dims = None if info.dims is None else [*map(self.dim, info.dims)]
            rank = info.shape if isinstance(info.shape, int) else -1
            if isinstance(type, struct_info.ShapeStructInfo):
                return tvm.relax.ShapeType(dims, rank)
            device = self.module.vdevice(type.vdevice)
            return tvm.relax.TensorType(dims, type.info.dtype, device, rank)
        if isinstance(type, struct_info.PrimStructInfo):
            return tvm.ir.PrimType(type.info.dtype)
        if isinstance(type, struct_info.TupleStructInfo):
            return tvm.relax.TupleType([*map(self.type, type.fields)])
        if type != struct_info.OBJECT:
            raise TypeError(f"{type} is no relax type")
        return tvm.relax.AnyType()
