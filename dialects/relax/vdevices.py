"""The vdevice policies: the only code that decides where an operator's result lives."""

from dataclasses import dataclass
from typing import Any

from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import Info
from edgeir.dialects.relax.struct_info import StructInfo, placed, tuple_type, vdevices_in


@dataclass(frozen=True, init=False)
class Policy:
    """Takes the names of the operands that count; by default, all of them."""

    operands: tuple[str, ...]

    def __init__(self, *operands: str) -> None:
        object.__setattr__(self, "operands", operands)

    def place(self, op: Operation, info: Info) -> StructInfo[Any]:
        """The result's type, from what the op's rule says of it."""
        return placed(info, self.choose(self._devices(op)))

    def choose(self, devices: list[str]) -> str | None:
        return devices[0] if devices else None

    def _devices(self, op: Operation) -> list[str]:
        values = [getattr(op, name) for name in self.operands] or op.operands
        return [d for value in values if value is not None for d in vdevices_in(value.type) if d]


class First(Policy):
    """The device of the first tensor operand, or of the first named operand that has one."""

    def _devices(self, op: Operation) -> list[str]:
        if self.operands:
            return super()._devices(op)
        for value in op.operands:
            for vdevice in vdevices_in(value.type):
                return [vdevice] if vdevice else []
        return []


class Strict(Policy):
    """The device that the operands share. Two different ones are an error."""

    def choose(self, devices: list[str]) -> str | None:
        for other in devices[1:]:
            if other != devices[0]:
                raise VerifyException(f'has operands on two devices, "{devices[0]}" and "{other}"')
        return super().choose(devices)


class Lenient(Policy):
    """The device that the operands share, and none if two disagree."""

    def choose(self, devices: list[str]) -> str | None:
        return devices[0] if len(set(devices)) == 1 else None


class PerField(Policy):
    """The devices of a tuple that restates operands, as batch_norm's does. Each field stays where
    its operand is. If the rule has given up any of their dims, all go with the first."""

    def place(self, op: Operation, info: Info) -> StructInfo[Any]:
        own = tuple_type(getattr(op, name).type for name in self.operands)
        return own if own.info == info else First(self.operands[0]).place(op, info)
