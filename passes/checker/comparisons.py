"""What a guard compared. If one side is found in the program, the other is put in its place.

Python does not show the operands of an instruction, so the two sides are evaluated once more.
"""

import ast
import linecache
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from types import CodeType, FrameType

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.staging import Stage
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.sketch import Tensor

_COMPARING_FUNCTIONS = "close", "equal"
"""How the names of functions such as `np.allclose` and `np.array_equal` end."""
_LARGEST_SIZE = 64


@dataclass(frozen=True)
class Comparison:
    found: Array
    wanted: Array
    is_exact: bool
    """Whether the two had to be equal, rather than in some order."""


def comparisons_at(frame: FrameType, line: int) -> Iterator[Comparison]:
    """The comparisons of numbers on a line, each in both directions, and the last first."""
    scope = {**frame.f_globals, **frame.f_locals}
    for left, right, operator in reversed(_by_line(frame.f_code.co_filename).get(line, [])):
        # A side may be one that the guard never reached, and fail in any way.
        with suppress(Exception), Stage():
            first, second = eval(left, scope), eval(right, scope)
            others = sorted(second) if isinstance(operator, ast.In | ast.NotIn) else [second]
            for sides in ((np.asarray(first), np.asarray(other)) for other in others):
                is_exact = not isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                is_numeric = all(side.dtype.kind in "iuf" and side.size for side in sides)
                if is_numeric and not (is_exact and np.array_equal(*sides)):
                    yield Comparison(*sides, is_exact)
                    yield Comparison(sides[1], sides[0], is_exact)


@cache
def _by_line(file: str) -> dict[int, list[tuple[CodeType, CodeType, ast.cmpop]]]:
    def code(side: ast.expr) -> CodeType:
        return compile(ast.Expression(side), file, "eval")

    found: dict[int, list[tuple[CodeType, CodeType, ast.cmpop]]] = {}
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(file)))):
            for left, right, operator in _sides(node):
                with suppress(SyntaxError):
                    found.setdefault(left.lineno, []).append((code(left), code(right), operator))
    return found


def _sides(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr, ast.cmpop]]:
    if isinstance(node, ast.Compare):
        yield from zip([node.left, *node.comparators], node.comparators, node.ops, strict=False)
    elif isinstance(node, ast.Call) and len(node.args) > 1:
        if ast.unparse(node.func).endswith(_COMPARING_FUNCTIONS):
            yield node.args[0], node.args[1], ast.Eq()
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):  # as in abs(a - b) < 1e-6
        yield node.left, node.right, ast.Eq()


def substitute(editor: Editor, comparison: Comparison) -> list[int]:
    """Put what was wanted where what was found occurs, and give the nodes that have changed."""
    draw, sketch, wanted = editor.draw, editor.sketch, comparison.wanted
    if not comparison.is_exact:
        wanted = wanted + draw.choice((0, 1, -1)) * (1 if wanted.dtype.kind != "f" else 0.25)
    edits: list[tuple[int, Callable[[], None]]] = []

    def offer(number: int, old: object, put: Callable[[Array], None]) -> None:
        edits.extend(
            (number, partial(put, new)) for new in _replaced(old, comparison.found, wanted)
        )

    def resize(number: int, sizes: Array) -> None:
        is_shape = sizes.ndim == 1 and sizes.dtype.kind == "i"
        if is_shape and ((sizes > 0) & (sizes <= _LARGEST_SIZE)).all():
            editor.resize(number, tuple(sizes.tolist()))

    def set_property(number: int, name: str, value: Array) -> None:
        sketch.set_property(number, name, value.tolist())

    for number, node in sketch.nodes.items():
        if isinstance(node, Tensor):
            offer(number, node.data, partial(editor.set_data, number))
            if not ((operand := editor.operand_of(number)) and operand.is_index):
                offer(number, node.sizes, partial(resize, number))
        else:
            for name, value in node.properties.items():
                offer(number, value, partial(set_property, number, name))
    if not edits:
        return []
    number, edit = draw.choice(edits)
    edit()
    return [number]


def _replaced(old: object, found: Array, wanted: Array) -> Iterator[Array]:
    """The array with `wanted` in each place that has `found`: all of it, a run, or a column."""
    if not isinstance(old, np.ndarray | tuple | list | int | float):
        return
    if (array := np.asarray(old)).dtype.kind not in "iuf" or array.size > 4 * _LARGEST_SIZE:
        return
    if np.array_equal(array, found):
        yield wanted if wanted.ndim else np.full(array.shape, wanted)
    elif wanted.size == 1 == found.size and (array == found.item()).all():
        yield np.full(array.shape, wanted.item())
    elif array.ndim and wanted.size in (1, found.size):
        places = np.arange(array.size).reshape(array.shape)
        runs = [places.ravel()[at : at + found.size] for at in range(array.size - found.size + 1)]
        for place in [*runs, *(places.T if array.ndim == 2 else ())]:
            if np.array_equal(array.flat[place], found.ravel()):
                new = array.astype(np.result_type(array, wanted))
                new.flat[place] = wanted.ravel()
                yield new
