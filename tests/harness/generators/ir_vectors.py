"""Writes the instructions of random IR that compute with whole vectors."""

from ir_operations import INTEGER_PREDICATES, REAL_PREDICATES, OperationWriter
from ir_types import FLOAT, I32, NARROW_VECTORS, WIDE_VECTORS, Type, integer, vector


def listed(element: Type, numbers: list[int]) -> str:
    return f"<{', '.join(f'{element} {number}' for number in numbers)}>"


class VectorWriter(OperationWriter):
    def vector_operation(self) -> None:
        type_ = self.some_type("vector")
        arithmetic = self.integer_lanes if type_.parts[0].kind == "integer" else self.real_lanes
        self.chance.choice((arithmetic, arithmetic, self.mask, self.shuffle))(type_)

    def integer_lanes(self, type_: Type) -> None:
        lane, count = type_.parts[0], len(type_.parts)
        operator = self.chance.choice("add sub mul and or xor shl lshr ashr".split())
        if type_ == vector(I32, 128) and self.chance.random() < 0.1:
            return self.define(vector(FLOAT, 128), f"sitofp {self.typed(type_)} to {vector(FLOAT, 128)}")
        right = self.value(type_)
        if operator in ("shl", "lshr", "ashr"):
            varied = self.emit(f"and {type_} {right}, {listed(lane, [lane.bits - 1] * count)}")
            right = self.chance.choice((varied, listed(lane, [self.chance.randrange(lane.bits)] * count)))
        self.define(type_, f"{operator} {self.typed(type_)}, {right}")

    def real_lanes(self, type_: Type) -> None:
        """Only single lanes are kept, since the bits of a NaN may be either operand's."""
        operator = self.chance.choice(("fadd", "fsub", "fmul", "fneg", *["fdiv"] * (type_.bits == 128)))
        operands = self.typed(type_) if operator == "fneg" else f"{self.typed(type_)}, {self.value(type_)}"
        result = self.emit(f"{operator} {operands}")
        for index, lane in enumerate(type_.parts):
            self.define(lane, f"extractelement {type_} {result}, i32 {index}")

    def mask(self, type_: Type) -> None:
        lane = type_.parts[0]
        if lane.kind == "integer" and lane.bits == 64:
            return
        predicates = INTEGER_PREDICATES if lane.kind == "integer" else REAL_PREDICATES[:-4]
        operands = f"{self.typed(type_)}, {self.value(type_)}"
        instruction = "icmp" if lane.kind == "integer" else "fcmp"
        truths = self.emit(f"{instruction} {self.chance.choice(predicates)} {operands}")
        result = vector(integer(lane.bits), type_.bits)
        self.define(result, f"sext <{len(type_.parts)} x i1> {truths} to {result}")

    def shuffle(self, type_: Type) -> None:
        result = self.chance.choice([each for each in NARROW_VECTORS + WIDE_VECTORS if each.parts[0] == type_.parts[0]])
        given, count = len(type_.parts), len(result.parts)
        half, run = self.chance.choice((0, given // 2)), self.chance.choice((1, max(count // 4, 1)))
        interleaved = [(half + lane // 2) % given + lane % 2 * given for lane in range(count)]
        starts = [self.chance.randrange(0, self.chance.choice((given, 2 * given)), run) for _ in range(count // run)]
        mask = self.chance.choice((interleaved, *[[start + step for start in starts for step in range(run)]] * 3))
        operands = f"{self.typed(type_)}, {self.typed(type_)}"
        self.define(result, f"shufflevector {operands}, <{count} x i32> {listed(I32, mask)}")
