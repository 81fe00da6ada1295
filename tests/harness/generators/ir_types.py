"""The types of random IR, and constants of them that lie at the edges of their ranges."""

import math
import struct
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Type:
    text: str
    #: "integer", "pointer", "real", "vector" or "aggregate".
    kind: str
    bits: int = 0
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        return self.text

    @property
    def suffix(self) -> str:
        """Its part of an intrinsic's name."""
        return f"f{self.bits}" if self.kind == "real" else self.text

    @property
    def leaves(self) -> list["Type"]:
        return [leaf for part in self.parts for leaf in part.leaves] if self.kind == "aggregate" else [self]


def integer(bits: int) -> Type:
    return Type(f"i{bits}", "integer", bits)


def vector(element: Type, bits: int) -> Type:
    count = bits // element.bits
    return Type(f"<{count} x {element}>", "vector", bits, (element,) * count)


def record(*parts: Type, brackets: str = "{%s}") -> Type:
    return Type(brackets % ", ".join(map(str, parts)), "aggregate", 0, parts)


I1, I8, I16, I32, I64, I128 = WHOLE = tuple(map(integer, (1, 8, 16, 32, 64, 128)))
POINTER = Type("ptr", "pointer", 64)
FLOAT, DOUBLE, EXTENDED, QUADRUPLE = REALS = tuple(
    Type(name, "real", bits) for name, bits in (("float", 32), ("double", 64), ("x86_fp80", 80), ("fp128", 128))
)
NARROW_VECTORS = [vector(element, 64) for element in (I8, I16, I32, FLOAT)]
WIDE_VECTORS = [vector(element, 128) for element in (I8, I16, I32, I64, FLOAT, DOUBLE)]


def random_integer(chance: Random) -> Type:
    return chance.choice((*WHOLE, I32, I64, *(integer(chance.randint(1, most)) for most in (8, 64, 64, 128, 128))))


def random_type(chance: Random, depth: int = 2) -> Type:
    """An aggregate has at most nine leaves."""
    roll = chance.random()
    if roll < 0.15 and depth:
        parts = [random_type(chance, depth - 1) for _ in range(chance.choice((0, 1, 2, 2, 2, 3, 3)))]
        if parts and roll < 0.04:
            return Type(f"[{len(parts)} x {parts[0]}]", "aggregate", 0, (parts[0],) * len(parts))
        return record(*parts, brackets=chance.choice(("{%s}", "{%s}", "<{%s}>")))
    if roll < 0.6:
        return random_integer(chance)
    return chance.choice((*REALS, FLOAT, DOUBLE, POINTER, chance.choice(NARROW_VECTORS + WIDE_VECTORS)))


def edge_number(chance: Random, bits: int) -> int:
    power = 1 << min(chance.choice((bits - 1, chance.randrange(bits), 7, 31, 32, 63, 64)), bits - 1)
    near = chance.choice((0, power, power, -power)) + chance.choice((-1, 0, 0, 1))
    return chance.choice((near, near, chance.randint(-130, 130), chance.getrandbits(bits))) % (1 << bits)


def real_constant(type_: Type, number: float) -> str:
    """A `float` is written as the `double` of the same value, and the wider formats by their bits."""
    if type_ == FLOAT:
        number = struct.unpack("f", struct.pack("f", math.inf if abs(number) > 3e38 else number))[0]
    if type_.bits <= 64:
        return f"0x{struct.pack('>d', number).hex()}"
    fraction, exponent = math.frexp(abs(number))
    if not math.isfinite(number):
        fraction, exponent = 0.75 if math.isnan(number) else 0.5, 16385
    top = (math.copysign(1, number) < 0) << 15 | (exponent + 16382 if number else 0)
    if type_ == EXTENDED:
        return f"0xK{top:04X}{int(fraction * 2**64):016X}"
    high, low = divmod(top << 112 | int(fraction * 2**113) % 2**112, 2**64)
    return f"0xL{low:016X}{high:016X}"


def constant(chance: Random, type_: Type) -> str:
    if type_.kind == "integer":
        return str(edge_number(chance, type_.bits))
    if type_.kind == "pointer":
        return chance.choice(("null", f"inttoptr (i64 {edge_number(chance, 64)} to ptr)"))
    if type_.kind == "real":
        special = chance.choice((0.0, 0.5, 1.0, 2.5, math.inf, math.nan, 1e-40, 5e-324, 2.0**31, 2.0**63, 2.0**64))
        number = chance.choice((special, chance.uniform(0, 9), float(edge_number(chance, chance.choice((32, 64))))))
        return real_constant(type_, chance.choice((number, number, -number)))
    if chance.random() < 0.1:
        return "zeroinitializer"
    brackets = "<{%s}>" if type_.text.startswith("<{") else f"{type_.text[0]}%s{type_.text[-1]}"
    return brackets % ", ".join(f"{part} {constant(chance, part)}" for part in type_.parts)
