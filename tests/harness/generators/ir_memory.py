"""Writes the instructions of random IR that reach memory. No address is seen, only distances and alignments."""

from ir_operations import OperationWriter
from ir_types import DOUBLE, FLOAT, I1, I8, I16, I32, I64, POINTER, Type, edge_number, integer, random_type, record

# The bytes of an arena. An access starts in the first half, so its neighbours show a store that is too wide.
ARENA = 1024
UPDATES = "xchg add sub and nand or xor max min umax umin".split()


class MemoryWriter(OperationWriter):
    arenas: list[str]
    thread_locals: list[tuple[Type, str]]

    def in_arena(self, arena: str = "", step: int = 1) -> str:
        arena, offset = arena or self.chance.choice(self.arenas), self.chance.randrange(0, ARENA // 4, step)
        if arena.startswith("@") and self.chance.random() < 0.4:
            return f"getelementptr (i8, ptr {arena}, i64 {offset})"
        if self.chance.random() < 0.5:
            index = integer(self.chance.choice((6, 8, 32, 64)))
            arena = self.emit(f"getelementptr [{step} x i8], ptr {arena}, {index} {self.below(index, 16)}")
        return self.emit(f"getelementptr i8, ptr {arena}, i64 {offset}")

    def variable_access(self) -> None:
        type_, place = entry = self.chance.choice(self.variables + self.thread_locals)
        if entry in self.thread_locals:
            place = self.emit(f"call ptr @llvm.threadlocal.address.p0(ptr {place})")
        volatile = self.chance.choice(("", "", "volatile "))
        if self.chance.random() < 0.5:
            self.define(type_, f"load {volatile}{type_}, ptr {place}")
        else:
            self.lines.append(f"store {volatile}{self.typed(type_)}, ptr {place}")

    def arena_access(self) -> None:
        type_, place = self.some_type(), self.in_arena()
        if self.chance.random() < 0.5:
            type_ = integer(8 * self.chance.randint(1, 16))
        else:
            self.lines.append(f"store {self.tidied(type_)}, ptr {place}, align 1")
        if self.chance.random() < 0.7:
            self.define(type_, f"load {type_}, ptr {place}, align 1")

    def block_operation(self) -> None:
        first, second = self.chance.choices(self.arenas, k=2)
        name = self.chance.choice(("memmove" if first == second else "memcpy", "memmove", "memset"))
        # LLVM's back end can leave other bits above a length of 32 bits, so each has 64.
        length = self.chance.choice((self.below(I64, 300), str(self.chance.choice((0, 1, 2, 3, 4, 8, 16, 33)))))
        target = self.in_arena(first)
        source = self.typed(I8) if name == "memset" else f"ptr {self.in_arena(second if name == 'memcpy' else first)}"
        full = "memset.p0.i64" if name == "memset" else f"{name}.p0.p0.i64"
        self.lines.append(f"call void @llvm.{full}(ptr {target}, {source}, i64 {length}, i1 false)")

    def atomic(self) -> None:
        type_, place, choose = self.chance.choice((I8, I16, I32, I64)), self.in_arena(step=8), self.chance.choice
        plain, order = choose((type_, POINTER, FLOAT, DOUBLE)), choose(("monotonic", "seq_cst"))
        kind = choose(("load", "store", "update", "update", "exchange"))
        if kind == "load":
            self.define(plain, f"load atomic {plain}, ptr {place} {order}, align 8")
        elif kind == "store":
            self.lines.append(f"store atomic {self.tidied(plain)}, ptr {place} {order}, align 8")
            self.lines.append(f"fence {choose(('acquire', 'seq_cst'))}")
        elif kind == "update":
            self.define(type_, f"atomicrmw {choose(UPDATES)} ptr {place}, {self.typed(type_)} {order}")
        else:
            expected = choose((self.value(type_), self.emit(f"load {type_}, ptr {place}")))
            operands = f"ptr {place}, {type_} {expected}, {self.typed(type_)}"
            self.define(record(type_, I1), f"cmpxchg {operands} {order} monotonic")
            # LLVM's back end can fail to keep the flags for a later use in the same block.
            self.go_on_in(self.name())

    def address(self) -> None:
        """Arithmetic on pointers that are only numbers, or whose base is taken off again."""
        part, base = random_type(self.chance), self.chance.choice(("", "", *self.arenas))
        element = f"{{i8, [{self.chance.choice((1, 3, 1000, 1 << 20))} x {part}]}}"
        first, second = (self.typed(integer(min(self.some_type("integer").bits, 64))) for _ in range(2))
        steps = self.chance.choice((f"{part}, @, {first}", f"{element}, @, {first}, i32 1, {second}"))
        result = self.emit("getelementptr " + steps.replace("@", f"ptr {base or self.value(POINTER)}"))
        if base:
            end, start = (self.emit(f"ptrtoint ptr {each} to i64") for each in (result, base))
            self.define(I64, f"sub i64 {end}, {start}")
        elif self.chance.random() < 0.2:
            self.intrinsic(POINTER, "ptrmask.p0.i64", f"ptr {result}", self.typed(I64))
        else:
            self.keep(POINTER, result)

    def hint(self) -> None:
        """Each has no effect that is seen, but must leave the values in registers alone."""
        place = self.in_arena()
        self.lines.append(self.chance.choice((
            f"call void @llvm.prefetch.p0(ptr {place}, i32 0, i32 {self.chance.randrange(4)}, i32 1)",
            f"{self.name()} = call ptr @llvm.{self.chance.choice(('frameaddress.p0', 'returnaddress'))}(i32 0)",
            f'call void @llvm.assume(i1 true) ["nonnull"(ptr {place})]',
            'call void asm sideeffect "pause", "~{memory}"()',
        )))  # fmt: skip

    def constant_expression(self) -> None:
        """Each has a part that only the linker knows, which an instruction takes off."""
        places = [place for _, place in self.variables if place.startswith("@")] + ["@seen"]
        base, other, number = self.chance.choice(places), self.chance.choice(places), edge_number(self.chance, 64)
        start, end = f"ptrtoint (ptr {base} to i64)", f"ptrtoint (ptr {other} to i64)"
        moved = f"ptrtoint (ptr getelementptr (i8, ptr {base}, i64 {number}) to i64)"
        type_, text = self.chance.choice((
            (I64, f"sub i64 {moved}, {start}"),
            (I64, f"sub i64 {start}, add (i64 {start}, i64 {number})"),
            (I64, f"xor i64 xor (i64 {start}, i64 {number}), {start}"),
            (I64, f"add i64 sub (i64 {moved}, i64 {end}), sub (i64 {end}, i64 {start})"),
            (I32, f"sub i32 trunc (i64 {moved} to i32), ptrtoint (ptr {base} to i32)"),
        ))  # fmt: skip
        self.define(type_, text)

    def allocate(self, type_: Type, count: str = "i32 1") -> str:
        alignment = self.chance.choice((16, 16, 16, 16, 16, 32, 64, 4096))
        place = self.emit(f"alloca {type_}, {count}, align {alignment}")
        self.show(I64, self.emit(f"and i64 {self.emit(f'ptrtoint ptr {place} to i64')}, {alignment - 1}"))
        return place

    def new_arena(self, count: str) -> None:
        self.arenas.append(self.allocate(Type(f"[{ARENA} x i8]", "aggregate"), count))
        self.lines.append(f"call void @fill(ptr {self.arenas[-1]}, i64 {ARENA})")

    def show_arena(self, arena: str) -> None:
        self.show(I64, self.emit(f"call i64 @digest(ptr {arena}, i64 {ARENA})"))
