"""Refusing a file that unpacks to far more than its size.

Many offsets may lead to one table or vector, and the object API unpacks it anew for each. So a few
kilobytes can stand for billions of tensors.
"""

from edgeir.dialects.core.limits import MAX_SHARING
from edgeir.dialects.tfl.flatbuffer.container import UOFFSET, follow, vtable_of
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema


def check_sharing(schema: Schema, data: memoryview) -> None:
    """Walk the raw tables. Each thing that is counted takes a byte or more, unless it is shared."""
    budget = MAX_SHARING * len(data)
    pending = [("Model", follow(data, 0))]
    while pending:
        name, table = pending.pop()
        fields, (_, _, offsets) = schema.layout(name).fields, vtable_of(data, table)
        budget -= 2 * UOFFSET.size + len(offsets)
        for field in fields.values():
            if field.default is not None or field.slot >= len(offsets) or not offsets[field.slot]:
                continue
            start = follow(data, table + offsets[field.slot])
            if (selector := fields.get(f"{field.name}Type")) and selector.enum:  # of a union
                code = offsets[selector.slot] and data[table + offsets[selector.slot]]
                if code and code in selector.enum:
                    pending.append((selector.enum.name(code), start))
            elif field.table and not field.is_vector:
                pending.append((field.table, start))
            else:
                (length,) = UOFFSET.unpack_from(data, start)
                if start + length > len(data):
                    raise ValueError("a vector ends beyond the file")
                budget -= length
                if field.table:
                    entries = (start + UOFFSET.size * (1 + i) for i in range(length))
                    pending += ((field.table, follow(data, entry)) for entry in entries)
        if budget < 0:
            raise Refusal(f"its tables repeat, and add up to over {MAX_SHARING} times its size")
