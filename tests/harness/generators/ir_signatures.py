"""The signatures of random IR's functions, within what the baseline back end takes."""

from dataclasses import dataclass
from random import Random

from ir_types import DOUBLE, EXTENDED, I32, I64, I128, NARROW_VECTORS, Type, random_type, vector

#: The letters by which `showList` of the driver knows the types of variadic arguments.
VARIADIC_LETTERS = {I32: "i", I64: "l", I128: "w", DOUBLE: "d", EXTENDED: "x", vector(I64, 128): "v"}


@dataclass(frozen=True)
class Parameter:
    type: Type
    #: "signext", "zeroext", "byval", "sret" or nothing.
    passing: str = ""

    @property
    def is_in_memory(self) -> bool:
        return self.passing in ("byval", "sret")

    def __str__(self) -> str:
        return f"ptr {self.passing}({self.type}) align 16" if self.is_in_memory else f"{self.type} {self.passing}"


@dataclass(frozen=True)
class Signature:
    convention: str
    result: Parameter | None
    parameters: tuple[Parameter, ...]
    variadic: tuple[Type, ...]

    @property
    def head(self) -> str:
        return f"{self.convention} {f'{self.result.passing} {self.result.type}' if self.result else 'void'}"

    @property
    def allows_tail_call(self) -> bool:
        general, sse, x87 = registers_for([each.type for each in self.parameters])
        is_plain = not self.variadic and not any(each.is_in_memory for each in self.parameters)
        return is_plain and general <= 6 and sse <= 8 and not x87


def registers_for(types: list[Type]) -> tuple[int, int, int]:
    """How many general, SSE and x87 registers these would fill."""
    leaves = [leaf for each in types for leaf in each.leaves]
    words = [leaf for leaf in leaves if leaf.kind in ("integer", "pointer")]
    x87 = leaves.count(EXTENDED)
    return sum(1 + (word.bits > 64) for word in words), len(leaves) - len(words) - x87, x87


def extended(chance: Random, type_: Type) -> Parameter:
    return Parameter(type_, chance.choice(("", "signext", "zeroext")) if type_.kind == "integer" else "")


def random_signature(chance: Random) -> Signature:
    type_ = random_type(chance)
    fits = max(registers_for([type_])) <= 2 and chance.random() < 0.85
    parameters = [Parameter(type_, "sret")] if not fits and type_.leaves and chance.random() < 0.8 else []
    for _ in range(chance.choice((0, 2, 4, 8, 14, 24))):
        each = random_type(chance)
        _, sse, _ = registers_for([*(known.type for known in parameters), each])
        if chance.random() < 0.1 and each.leaves:
            parameters.append(Parameter(chance.choice((each, Type("[301 x i8]", "bytes"))), "byval"))
        # The back end refuses a vector of eight bytes in an argument that reaches the stack.
        elif not set(each.leaves) & set(NARROW_VECTORS) or (each.kind == "vector" and sse <= 8):
            parameters.append(extended(chance, each))
    variadic = chance.choices(list(VARIADIC_LETTERS), k=chance.randint(1, 16)) if chance.random() < 0.15 else []
    convention = "ccc" if variadic else chance.choice(("ccc", "ccc", "fastcc"))
    return Signature(convention, extended(chance, type_) if fits else None, tuple(parameters), tuple(variadic))
