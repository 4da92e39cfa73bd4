"""A module's named metadata, and digests of what the entries that use numbers refer to."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from xdsl.dialects.builtin import DictionaryAttr, ModuleOp
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import SSAValue

from edgeir.dialects.core import STRING, element_of, shape_of, storage_of
from edgeir.dialects.core.bookkeeping import recorded_shape, tensor_metadata
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.locations import result_names
from edgeir.dialects.core.shapes import is_tensor
from edgeir.dialects.core.symbols import entry_function, public_functions, symbol_name, symbols_used
from edgeir.dialects.tfl.flatbuffer import control_edges, keys, memory_plan, runtime_version
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.refusal import located
from edgeir.dialects.tfl.targets.operators import operator_of

TENSOR_TABLES = (memory_plan.METADATA_NAME, "ONE_map_tensors_indexes")
"""With one of these entries, tensors keep the numbers that they have in the file."""


def named_metadata(module: ModuleOp) -> dict[str, Bytes]:
    """The entries that are well formed. Only an export minds the others."""
    attr = module.attributes.get(keys.METADATA.name)
    entries = attr.data if isinstance(attr, DictionaryAttr) else {}
    return {
        name: keys.TEXT.decode(data) for name, data in entries.items() if keys.TEXT.accepts(data)
    }


def remarks_on_metadata(module: ModuleOp, key: keys.Key) -> dict[str, str]:
    """The attribute `key`, which holds a string for some of the entries."""
    with located(module):
        entries = key.get(module.attributes, {})
        return {name: keys.Key(name, STRING).get(entries) for name in entries}


def set_remarks_on_metadata(module: ModuleOp, key: keys.Key, remarks: Mapping[str, str]) -> None:
    key.set(module.attributes, {name: STRING.encode(text) for name, text in remarks.items()})


def first_subgraph(module: ModuleOp) -> FuncOp | None:
    return entry_function(module) if public_functions(module) else None


def planned_offsets(function: FuncOp) -> dict[SSAValue, int]:
    """Where the memory plan puts the tensors of the first subgraph, which Vela's ops lie in."""
    module = function.parent_op()
    if not isinstance(module, ModuleOp) or function is not first_subgraph(module):
        return {}
    offsets = memory_plan.decode_offsets(named_metadata(module).get(memory_plan.METADATA_NAME, b""))
    values = (*function.args, *(result for op in function.walk() for result in op.results))
    with located(function):
        numbers = {value: keys.NUMBER.get(tensor_metadata(value), -1) for value in values}
    return {v: offsets[n] for v, n in numbers.items() if 0 <= n < len(offsets) and offsets[n] >= 0}


def record_as_read(module: ModuleOp, opcodes: Iterable[Opcode]) -> None:
    """Note what the exporter needs to tell an edit from what the file already had."""
    set_remarks_on_metadata(module, keys.METADATA_DIGESTS, digests(module))
    entry = named_metadata(module).get(runtime_version.METADATA_NAME, b"")
    if stated := runtime_version.decode_release(entry):
        releases = runtime_version.releases_of((code.name, code.version) for code in opcodes)
        if (needed := max(releases.values(), default=stated)) > stated:
            text = runtime_version.format_release(needed)
            keys.NEEDED_RUNTIME.put(module.attributes, text.encode())


def digests(module: ModuleOp) -> dict[str, str]:
    """For each entry that numbers operators or tensors, a digest of all that it relies on."""
    return {
        name: _digest(fact for facts in (_subgraphs, *relied_on) for fact in facts(module))
        for name, data in named_metadata(module).items()
        if (relied_on := _relied_on(name, data))
    }


def _relied_on(name: str, data: Bytes) -> list[Callable[[ModuleOp], Iterable[object]]]:
    match name:
        case "ONE_op_table" | "CIRCLE_TRAINING":
            return [_operators]
        case "ONE_execution_plan_table":  # which gives each operator offsets in memory
            return [_operators, _lifetimes]
        case control_edges.METADATA_NAME if control_edges.has_edges(data):
            return [_operators]
    return [_lifetimes] if name in TENSOR_TABLES else []


def _digest(items: Iterable[object]) -> str:
    import hashlib  # loads OpenSSL, and few models have such entries

    return hashlib.blake2b(ascii(list(items)).encode(), digest_size=8).hexdigest()


def _subgraphs(module: ModuleOp) -> Iterator[object]:
    """Which function comes first in the file, and which ones each op runs."""
    positions = {symbol_name(op): position for position, op in enumerate(module.ops)}
    first = first_subgraph(module)
    yield first and positions[symbol_name(first)]
    for op in module.walk():
        yield from map(positions.get, symbols_used(op))


def _operators(module: ModuleOp) -> Iterator[object]:
    """Each operator in order, and which operators it reads from."""
    numbers: dict[object, int] = {}
    for op in module.walk():
        if operator_of(op) or isinstance(op, (FuncOp, CallOp)):
            numbers[op] = len(numbers)
            yield op.name, result_names(op), [numbers.get(value.owner) for value in op.operands]


def _lifetimes(module: ModuleOp) -> Iterator[object]:
    """All that decides which tensors there are, how large, and when each is in use."""
    for op in module.walk():
        if isinstance(op, FuncOp):
            yield sorted(_tensor(value) for block in op.body.blocks for value in block.args)
        elif isinstance(op, ReturnOp):
            yield sorted(map(_tensor, op.operands))
        elif op.operands or operator_of(op):
            yield op.name, _tensors(op.operands), _tensors(op.results)


def _tensors(values: Iterable[SSAValue]) -> list[str]:
    return [_tensor(value) for value in values]


def _tensor(value: SSAValue) -> str:
    if not is_tensor(value.type):
        return ""
    number, is_state = map(tensor_metadata(value).get, (keys.NUMBER.name, keys.IS_VARIABLE.name))
    shape = recorded_shape(value) or shape_of(value)
    return f"{number} {shape} {storage_of(element_of(value))} {is_state} {is_variable(value)}"
