"""--irdl-file: dialects that are defined in MLIR's IRDL, through xDSL's interpreter of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from xdsl.context import Context
from xdsl.dialects import builtin
from xdsl.dialects.irdl import irdl
from xdsl.dialects.irdl.irdl_to_pyrdl import python_name
from xdsl.interpreter import Interpreter, PythonValues, impl, register_impls
from xdsl.interpreters.irdl import IRDLFunctions
from xdsl.ir import Attribute, Operation, ParametrizedAttribute
from xdsl.irdl import (
    AllOf,
    AttributeDef,
    BaseAttr,
    OpDef,
    OperandDef,
    OptOperandDef,
    OptResultDef,
    ParamAttrConstraint,
    ResultDef,
    VarOperandDef,
    VarResultDef,
)
from xdsl.utils.exceptions import PyRDLError

from edgeir.dialects.core.diagnostics import did_you_mean, error, one_line
from edgeir.dialects.core.text.definitions import read_definitions
from edgeir.dialects.registry import new_context, register_dialect

_UNSUPPORTED = (irdl.CPredOp, irdl.RegionOp, irdl.RegionsOp, irdl.AttributeOp)
_USE_PYTHON = "define this dialect in Python"
_OPERANDS = {"single": OperandDef, "optional": OptOperandDef, "variadic": VarOperandDef}
_RESULTS = {"single": ResultDef, "optional": OptResultDef, "variadic": VarResultDef}
_BUILTIN: dict[str, type[Attribute]] = {
    "!builtin.tensor": builtin.TensorType,
    "!builtin.unranked_tensor": builtin.UnrankedTensorType,
    "!builtin.integer": builtin.IntegerType,
    "!builtin.index": builtin.IndexType,
    "!builtin.none": builtin.NoneType,
    "!builtin.f16": builtin.Float16Type,
    "!builtin.f32": builtin.Float32Type,
    "!builtin.f64": builtin.Float64Type,
    "#builtin.array": builtin.ArrayAttr,
    "#builtin.dense_array": builtin.DenseArrayBase,
    "#builtin.dense_int_or_fp_elements": builtin.DenseIntOrFPElementsAttr,
    "#builtin.dictionary": builtin.DictionaryAttr,
    "#builtin.float": builtin.FloatAttr,
    "#builtin.integer": builtin.IntegerAttr,
    "#builtin.string": builtin.StringAttr,
    "#builtin.symbol_ref": builtin.SymbolRefAttr,
    "#builtin.unit": builtin.UnitAttr,
}
"""xDSL knows these by other names than MLIR."""


def load_irdl(path: str) -> None:
    """Register each dialect that a file defines."""
    context = new_context()
    module = read_definitions(context, path)
    for op in module.walk():
        if isinstance(op, _UNSUPPORTED):
            raise error(f"xDSL cannot load '{op.name}'; {_USE_PYTHON}", op)
    dialects = [op for op in module.ops if isinstance(op, irdl.DialectOp)]
    if not dialects:
        raise error("the file has no 'irdl.dialect'", path)
    interpreter = Interpreter(module)
    interpreter.register_implementations(_Functions(context))
    for op in dialects:
        try:
            interpreter.run_op(op, ())
            register_dialect(IRDLFunctions.get_dialect(interpreter, op.sym_name.data))
        except (PyRDLError, ValueError) as fault:
            raise error(f"cannot load the dialect: {one_line(fault)}", op) from None


@register_impls
@dataclass
class _Functions(IRDLFunctions):
    """Adds what tensor ops need. xDSL lacks these, and ignores `variadic` and `optional`."""

    context: Context

    def _shared(self, interpreter: Interpreter, op: Operation, constraint: Any) -> PythonValues:
        """A constraint with several uses stands for one type in all of them."""
        is_shared = op.results[0].has_more_than_one_use()
        return (self.variable_wrap(interpreter, constraint) if is_shared else constraint,)

    @impl(irdl.AllOfOp)
    def run_all_of(
        self, interpreter: Interpreter, op: irdl.AllOfOp, args: PythonValues
    ) -> PythonValues:
        return self._shared(interpreter, op, AllOf(args))

    @impl(irdl.BaseOp)
    def run_base(
        self, interpreter: Interpreter, op: irdl.BaseOp, args: PythonValues
    ) -> PythonValues:
        if op.base_ref is not None:
            return self._shared(interpreter, op, BaseAttr(self._type(interpreter, op, op.base_ref)))
        name = op.base_name.data if op.base_name else ""
        find = self.context.get_optional_type if name[:1] == "!" else self.context.get_optional_attr
        if (base := _BUILTIN.get(name) or find(name[1:])) is None:
            raise error(f"unknown type or attribute '{name}'{did_you_mean(name, _BUILTIN)}", op)
        return self._shared(interpreter, op, BaseAttr(base))

    @impl(irdl.ParametricOp)
    def run_parametric(
        self, interpreter: Interpreter, op: irdl.ParametricOp, args: PythonValues
    ) -> PythonValues:
        base = self._type(interpreter, op, op.base_type)
        return self._shared(interpreter, op, ParamAttrConstraint(base, args))

    def _type(
        self, interpreter: Interpreter, user: Operation, reference: builtin.SymbolRefAttr
    ) -> type[ParametrizedAttribute]:
        """The class of `@dialect::@type`, or of `@type` in the same dialect."""
        parts = reference.root_reference, *reference.nested_references
        name, dialect = ".".join(part.data for part in parts), user.parent_op()
        while dialect is not None and not isinstance(dialect, irdl.DialectOp):
            dialect = dialect.parent_op()
        if dialect is not None and not reference.nested_references:
            name = f"{dialect.sym_name.data}.{name}"
        try:
            return self.get_attr(interpreter, name)
        except (KeyError, ValueError):
            raise error(f"{reference} is no type of this dialect or of one above", user) from None

    @impl(irdl.AttributesOp)
    def run_attributes(
        self, interpreter: Interpreter, op: irdl.AttributesOp, args: PythonValues
    ) -> PythonValues:
        named = zip(op.attribute_value_names, args, strict=True)
        attributes = {name.data: AttributeDef(constraint) for name, constraint in named}
        self._definition(interpreter, op).attributes = attributes
        return ()

    @impl(irdl.OperandsOp)
    def run_operands(
        self, interpreter: Interpreter, op: irdl.OperandsOp, args: PythonValues
    ) -> PythonValues:
        entries = self._entries(interpreter, op, args, _OPERANDS)
        self._definition(interpreter, op).operands = list(entries)
        return ()

    @impl(irdl.ResultsOp)
    def run_results(
        self, interpreter: Interpreter, op: irdl.ResultsOp, args: PythonValues
    ) -> PythonValues:
        entries = self._entries(interpreter, op, args, _RESULTS)
        self._definition(interpreter, op).results = list(entries)
        return ()

    def _definition(self, interpreter: Interpreter, op: Operation) -> OpDef:
        parent = op.parent_op()
        assert isinstance(parent, irdl.OperationOp)
        return self._get_op_def(interpreter, parent.qualified_name)

    def _entries(
        self,
        interpreter: Interpreter,
        op: irdl.OperandsOp | irdl.ResultsOp,
        constraints: PythonValues,
        classes: Mapping[str, Any],
    ) -> Iterator[tuple[str, Any]]:
        kinds = [each.data.value for each in op.variadicity.value]
        if len(kinds) - kinds.count("single") > 1:
            raise error(f"only one entry of '{op.name}' may vary in number; {_USE_PYTHON}", op)
        for name, kind, constraint in zip(op.names, kinds, constraints, strict=True):
            if kind == "variadic":  # as in MLIR, all of them have one type
                constraint = self.variable_wrap(interpreter, constraint)
            yield python_name(name.data), classes[kind](constraint)
