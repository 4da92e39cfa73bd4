"""A function, or a region, as a subgraph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from xdsl.dialects.builtin import NoneType, i32
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Attribute, Block, Operation, OpResult, Region, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.bookkeeping import result_metadata
from edgeir.dialects.core.constants import constant_attr
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.elements import StringType
from edgeir.dialects.core.limits import MAX_CALL_DEPTH, MAX_INLINED_OPS
from edgeir.dialects.core.locations import result_names, tensor_name
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.dialects.core.symbols import is_public
from edgeir.dialects.core.xdsl_compat import operands_of, ops_in_block
from edgeir.dialects.tfl import interface
from edgeir.dialects.tfl.companions import StatsOp
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.control_edges import Edges
from edgeir.dialects.tfl.flatbuffer.loops import is_overwritten
from edgeir.dialects.tfl.flatbuffer.operator_exporter import OperatorExporter
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, located
from edgeir.dialects.tfl.flatbuffer.regions import captured_values, forwarded_calls
from edgeir.dialects.tfl.flatbuffer.schema import ABSENT, Schema, Table, encode_text
from edgeir.dialects.tfl.flatbuffer.tensor_exporter import TensorExporter, is_source
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp


class Model(Protocol):
    schema: Schema
    operators: OperatorExporter
    inlined_ops: int

    def function(self, symbol: str) -> FuncOp: ...

    def subgraph_of(self, symbol: str) -> SubgraphExporter: ...

    def new_subgraph(self, name: str, owner: Operation) -> SubgraphExporter: ...


class SubgraphExporter:
    def __init__(
        self, model: Model, tensors: TensorExporter, index: int, name: str, owner: Operation
    ) -> None:
        self.index = index
        self.owner = owner
        """The function, or the op whose region this is."""
        self.is_loop_body = False
        self.control_edges: Edges = []
        self._model = model
        self._tensors = tensors
        self._name = name
        self._graph = model.schema.new(
            "SubGraph", name=encode_text(name) or None, inputs=[], operators=[]
        )
        self._indices: dict[SSAValue, int] = {}
        self._operators_of_token: dict[SSAValue, Sequence[int]] = {}
        self._results: list[tuple[SSAValue, int, str | None]] = []
        self._inlining: tuple[FuncOp, ...] = ()

    def add_function(self, function: FuncOp) -> None:
        block = _only_block(function)
        ports = interface.io_attributes(function, "inputs")
        for value, name, port in zip(
            block.args, interface.input_names(function), ports, strict=True
        ):
            self._add_input(
                value, self._tensors.computed(value.type, name, keys.ARGUMENT_METADATA.get(port))
            )
        self._graph.debugMetadataIndex = keys.DEBUG_METADATA_INDEX.get(function.attributes, -1)
        self._inlining = (function,)
        self._set_results(self._add_block(block), interface.stated_names(function, "outputs"))

    def finish(self) -> Table:
        """The subgraph, once it is known whether a loop runs it."""
        graph = self._graph
        is_guarded = self.is_loop_body and not keys.OVERWRITES_ARGUMENTS.get(self.owner.attributes)
        is_entry = isinstance(self.owner, FuncOp) and is_public(self.owner)
        may_repeat = (
            is_entry or self.is_loop_body or keys.REPEATS_RESULTS.get(self.owner.attributes)
        )
        named, graph.outputs = set(graph.inputs), []
        positions = {index: position for position, index in enumerate(graph.inputs)}
        for position, (value, index, stated) in enumerate(self._results):
            current = self._tensors[index].name
            name = current if stated is None else encode_text(stated)
            is_lost = is_guarded and is_overwritten(index, position, positions, graph.outputs)
            is_lost |= not may_repeat and index in named and index not in positions
            if is_lost or (index in named and name != current):
                index = self._copy(value, index)
            self._tensors[index].name = name
            named.add(index)
            graph.outputs.append(index)
        graph.tensors = self._tensors.tables()
        return graph

    def _add_input(self, value: SSAValue, index: int) -> None:
        self._indices[value] = index
        self._graph.inputs.append(index)

    def _set_results(self, values: Sequence[SSAValue], names: Sequence[str | None]) -> None:
        self._results = list(zip(values, map(self._index, values), names, strict=True))
        if any(index == ABSENT for _, index, _ in self._results):
            raise Refusal("the format has only tensors, not none")

    def _copy(self, value: SSAValue, index: int) -> int:
        if constant_attr(value) is not None:
            return self._tensors.duplicate(index)
        block = copying_block(value.type)
        self._indices[block.args[0]] = index
        for op in block.ops:
            self._add_op(op)
        copy: int = self._graph.operators[-1].outputs[0]
        self._tensors[copy].shape = self._tensors[index].shape
        return copy

    def _index(self, value: SSAValue) -> int:
        """A value's tensor. A constant gets one in each subgraph that uses it."""
        if type(value.type) is NoneType:
            return ABSENT
        if (index := self._indices.get(value)) is None:
            assert isinstance(value, OpResult)
            with located(value.op):
                index = self._indices[value] = self._tensors.source(value.op)
        return index

    def _add_block(self, block: Block) -> Sequence[SSAValue]:
        """Add the ops of a block, and give the values that it ends with."""
        *ops, terminator = ops_in_block(block)
        for op in ops:
            with located(op):
                self._add_op(op)
        return terminator.operands

    def _add_op(self, op: Operation) -> None:
        if is_source(op):
            if op.results[0].first_use is None:
                self._index(op.results[0])
        elif isinstance(op, StatsOp):
            self._add_range(op)
        elif type(op) is CallOp:
            self._inline(op)
        elif isinstance(op, tfl.ControlNodeOp):
            self._add_control_node(op)
        elif isinstance(op, (tfl.IfOp, tfl.WhileOp)):
            self._add_with_regions(op)
        elif not isinstance(op, tfl.NoValueOp):
            self._add_operator(op, self._model.operators.run(op), operands_of(op))

    def _add_operator(self, op: Operation, operator: Table, operands: Sequence[SSAValue]) -> None:
        operator.inputs = [self._index(operand) for operand in operands]
        operator.outputs = []
        for value, name, metadata in zip(
            op.results, result_names(op), result_metadata(op), strict=True
        ):
            index = ABSENT
            if type(value.type) is not NoneType:
                index = self._indices[value] = self._tensors.computed(value.type, name, metadata)
            operator.outputs.append(index)
        operator.intermediates = self._add_intermediates(op) or None
        if isinstance(op, RecurrentOp):
            for position, index in enumerate(operator.inputs):
                if position in op.STATE and index != ABSENT:
                    self._tensors.mark_as_state(index)
        self._graph.operators.append(operator)

    def _add_intermediates(self, op: Operation) -> list[int]:
        records = keys.INTERMEDIATES.get(op.attributes, ())
        names = getattr(op, "INTERMEDIATES", ())
        if types := [op.properties[name] for name in names if name in op.properties]:
            records = records if len(records) == len(types) else [{}] * len(types)
            pairs = zip(records, types, strict=True)
            records = [{**record, keys.TENSOR_TYPE.name: type} for record, type in pairs]
        return [self._tensors.record(record) for record in records]

    def _bind(self, values: Sequence[SSAValue], sources: Sequence[SSAValue]) -> None:
        self._indices |= dict(zip(values, map(self._index, sources), strict=True))

    def _add_range(self, op: StatsOp) -> None:
        self._bind(op.results, op.operands)
        parameters = self._tensors.parameters(self._index(op.input))
        ranges = keys.elements_of(op.layer_stats if op.axis_stats is None else op.axis_stats)
        parameters.min, parameters.max = ranges.astype(np.float32).reshape(-1, 2).T
        if op.axis_stats is not None:
            parameters.quantizedDimension = op.option("axis")

    def _inline(self, call: CallOp) -> None:
        callee, callers = self._model.function(call.callee.root_reference.data), self._inlining
        if callee in callers:
            raise Refusal(f"calls are inlined, but @{callee.sym_name.data} calls itself")
        if len(callers) > MAX_CALL_DEPTH:
            raise Refusal(f"calls nest more than {MAX_CALL_DEPTH} deep")
        block = _only_block(callee)
        self._model.inlined_ops += len(block.ops)
        if self._model.inlined_ops > MAX_INLINED_OPS:
            raise Refusal(f"calls are inlined, which would take over {MAX_INLINED_OPS} ops")
        self._inlining += (callee,)
        self._bind(block.args, call.operands)
        self._bind(call.results, self._add_block(block))
        self._inlining = callers

    def _add_control_node(self, node: tfl.ControlNodeOp) -> None:
        first = len(self._graph.operators)
        self._bind(node.outputs, self._add_block(node.body.block))
        own = range(first, len(self._graph.operators))
        earlier = [before for token in node.control_inputs for before in self._operators_of(token)]
        self.control_edges += [(before, after) for after in own for before in earlier]
        # A node around a constant has no operator, and passes the order on.
        self._operators_of_token[node.control] = own or earlier

    def _operators_of(self, token: SSAValue) -> Sequence[int]:
        if token not in self._operators_of_token:
            raise Refusal("it waits for an op outside its subgraph")
        return self._operators_of_token[token]

    def _add_with_regions(self, op: tfl.IfOp | tfl.WhileOp) -> None:
        model, is_loop = self._model, isinstance(op, tfl.WhileOp)
        if calls := forwarded_calls(op):
            passed = [] if is_loop else list(calls[0].operands)
            first, second = (model.subgraph_of(call.callee.root_reference.data) for call in calls)
        else:
            passed = captured_values(op)
            roles = ("cond", "body") if is_loop else ("then", "else")
            first, second = (model.new_subgraph(f"{self._name}_{role}", op) for role in roles)
            first._add_region(op.regions[0], passed, (), self._inlining)
            second._add_region(op.regions[1], passed, passed if is_loop else (), self._inlining)
        if is_loop:
            second.is_loop_body = True
            indices = {"condSubgraphIndex": first.index, "bodySubgraphIndex": second.index}
        else:
            indices = {"thenSubgraphIndex": first.index, "elseSubgraphIndex": second.index}
        options = model.schema.new("WhileOptions" if is_loop else "IfOptions", **indices)
        operator = model.operators.run(op, options)
        self._add_operator(op, operator, [*op.operands, *passed])
        if is_loop:
            operator.outputs += [self._tensors.computed(value.type) for value in passed]

    def _add_region(
        self,
        region: Region,
        captured: Sequence[SSAValue],
        carried: Sequence[SSAValue],
        callers: tuple[FuncOp, ...],
    ) -> None:
        """Captured values become further inputs, which a loop's body must also return."""
        for value in (*region.block.args, *captured):
            self._add_input(value, self._tensors.computed(value.type, tensor_name(value)))
        self._inlining = callers
        results = [*self._add_block(region.block), *carried]
        self._set_results(results, [None] * len(results))


def _only_block(function: FuncOp) -> Block:
    if len(function.body.blocks) != 1:
        raise op_error(function, "cannot be exported: it needs a body of one block")
    return function.body.block


def copying_block(type: Attribute) -> Block:
    """A block whose last op copies its argument, for where one value has to be two tensors."""
    block, shape = Block(arg_types=[type]), shape_of(type)
    # RESHAPE works out one unknown size, unless the tensor is empty.
    sizes: Operation
    if shape is not None and shape.count(None) <= (0 not in shape):
        sizes = tfl.ConstOp.from_array(np.array([-1 if d is None else d for d in shape], np.int32))
    elif isinstance(element_of(type), StringType):  # which CAST does not take
        rank = None if shape is None else len(shape)
        sizes = tfl.ShapeOp.create(operands=block.args, result_types=[tensor_type(i32, [rank])])
    else:
        block.add_op(tfl.CastOp.create(operands=block.args, result_types=[type]))
        return block
    operands = [*block.args, *sizes.results]
    block.add_ops([sizes, tfl.ReshapeOp.create(operands=operands, result_types=[type])])
    return block
