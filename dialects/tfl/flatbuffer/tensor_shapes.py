"""A tensor's `shape`, `shape_signature` and `has_rank`, as one shape and tensor metadata."""

import math
from typing import NamedTuple

from edgeir.dialects.core.bookkeeping import Metadata
from edgeir.dialects.core.limits import MAX_RANK, MAX_SPLAT_ELEMENTS
from edgeir.dialects.core.shapes import Shape, compatible, format_shape
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Table, as_list


def check_rank(rank: int) -> None:
    if rank > MAX_RANK:
        raise Refusal(f"a tensor has at most {MAX_RANK} dimensions, not {rank}")


class StoredShape(NamedTuple):
    sizes: tuple[int, ...]
    signature: tuple[int, ...]
    """The shape signature; empty if it says no more than `sizes`."""
    has_rank: bool

    @staticmethod
    def of(tensor: Table) -> "StoredShape":
        sizes, signature = tuple(as_list(tensor.shape)), tuple(as_list(tensor.shapeSignature))
        check_rank(max(len(sizes), len(signature)))
        is_redundant = signature == sizes and -1 not in sizes
        return StoredShape(sizes, () if is_redundant else signature, bool(sizes) or tensor.hasRank)

    @staticmethod
    def usual(shape: Shape) -> "StoredShape":
        """What a file says of a shape when no metadata says otherwise."""
        if shape is None:
            return StoredShape((), (), False)
        sizes = tuple([1 if dim is None else dim for dim in shape])
        signature = tuple(-1 if dim is None else dim for dim in shape) if None in shape else ()
        return StoredShape(sizes, signature, True)

    def shape(self) -> Shape:
        """The shape of a tensor that is computed."""
        signature = self.signature or self.sizes
        if not self.has_rank or len(signature) != len(self.sizes):
            return None
        pairs = zip(self.sizes, signature, strict=True)
        return tuple([None if size < 0 or stated < 0 else size for size, stated in pairs])

    def constant_shape(self) -> tuple[int, ...]:
        if min(self.sizes, default=0) < 0:
            raise Refusal(f"a constant or variable cannot have the shape {list(self.sizes)}")
        if math.prod(filter(None, self.sizes)) > MAX_SPLAT_ELEMENTS:
            raise Refusal(f"a constant or variable of shape {list(self.sizes)} is too large")
        return self.sizes

    def record_beside(self, shape: Shape, metadata: Attributes) -> None:
        """Add the metadata that `write_shape` needs to store `shape` like this."""
        usual = StoredShape.usual(shape)
        if self == usual:
            return
        if shape == () and self == usual._replace(has_rank=False):
            keys.HAS_RANK.put(metadata, False)
        elif self[1:] == usual[1:] and compatible(self.sizes, shape):
            keys.DEFAULT_SHAPE.put(metadata, self.sizes)
        else:
            stored: Attributes = {}
            keys.SHAPE.put(stored, self.sizes)
            keys.SHAPE_SIGNATURE.put_any(stored, self.signature)
            if not self.has_rank:
                keys.HAS_RANK.put(stored, False)
            keys.INSTEAD_OF.put(stored, format_shape(shape))
            keys.STORED_SHAPE.put(metadata, stored)


def write_shape(tensor: Table, shape: Shape, metadata: Metadata) -> None:
    """Metadata follows replacements, so it holds only while it agrees with the shape."""
    sizes, signature, has_rank = StoredShape.usual(shape)
    if metadata:
        default = keys.DEFAULT_SHAPE.get(metadata)
        stored = keys.STORED_SHAPE.get(metadata, {})
        if keys.INSTEAD_OF.get(stored) == format_shape(shape):
            sizes, signature = keys.SHAPE.require(stored), keys.SHAPE_SIGNATURE.get(stored, ())
            has_rank = keys.HAS_RANK.get(stored, True)
        elif default is not None and shape is not None and compatible(default, shape):
            sizes = default
        elif shape == ():
            has_rank = keys.HAS_RANK.get(metadata, True)
    check_rank(len(sizes))
    if max(sizes + signature, default=0) >= 2**31:
        raise Refusal(f"the shape {format_shape(shape)} has a size that does not fit in 32 bits")
    tensor.shape, tensor.shapeSignature, tensor.hasRank = sizes, signature or None, has_rank
