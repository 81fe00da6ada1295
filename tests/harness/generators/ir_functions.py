"""Writes the blocks of a function of random IR: its branches, loops, calls and exceptions."""

from collections.abc import Callable

from ir_memory import MemoryWriter
from ir_signatures import VARIADIC_LETTERS, Signature
from ir_types import I1, I32, I64, Type, constant, edge_number, integer
from ir_vectors import VectorWriter

CLAUSES = ["catch ptr @_ZTIi", "catch ptr @_ZTIl", "catch ptr null"]
CLAUSES += ["filter [1 x ptr] [ptr @_ZTIi]", "filter [0 x ptr] zeroinitializer"]
#: A block, and the values that it gives to the phis of its successor.
Edge = tuple[str, list[str]]


class FunctionWriter(MemoryWriter, VectorWriter):
    symbol: str
    signature: Signature
    callees: list[tuple[str, Signature]]

    def edge(self, types: list[Type]) -> Edge:
        return self.label, [self.value(type_) for type_ in types]

    def join(self, label: str, types: list[Type], edges: list[Edge]) -> None:
        self.begin(label)
        for number, type_ in enumerate(types):
            self.define(type_, f"phi {type_} " + ", ".join(f"[{values[number]}, {block}]" for block, values in edges))

    def phi_types(self) -> list[Type]:
        return [self.some_type() for _ in range(self.chance.choice((0, 1, 2, 5)))]

    def statements(self, depth: int) -> None:
        simple: list[Callable[[], None]] = [self.integer_arithmetic] * 4 + [self.integer_intrinsic, self.conversion] * 2
        simple += [self.real_arithmetic, self.real_intrinsic, self.part_of_whole, self.variable_access] * 2
        simple += [self.vector_operation] * 2
        simple += [self.choice, self.arena_access, self.block_operation, self.atomic, self.address]
        simple += [self.constant_expression, self.hint, self.extended_call, lambda: self.keep(I1, self.comparison())]
        # A few kinds at a time make long stretches that have no call.
        simple = self.chance.sample(simple, self.chance.choice((2, 5, len(simple))))
        for _ in range(self.chance.choice((1, 4, 8, 12 * depth))):
            if depth and self.chance.random() < 0.12:
                self.chance.choice((self.fork, self.fork, self.loop, self.guarded, self.dynamic_scope))(depth - 1)
            elif self.callees and self.chance.random() < 0.03:
                self.call(*self.chance.choice(self.callees))
            else:
                self.chance.choice(simple)()

    def terminator(self, labels: list[str]) -> tuple[str, list[str]]:
        """A jump to one of the labels, and the label of each of its edges."""
        roll, choose = self.chance.random(), self.chance.choice
        if len(labels) == 2 and roll < 0.9:
            condition = self.value(I1) if roll < 0.3 else self.comparison()
            return f"br i1 {condition}, label {labels[0]}, label {labels[1]}", labels
        if roll > 0.8:
            target = f"blockaddress({self.symbol}, {labels[0]})"
            for label in labels[1:]:
                target = self.emit(f"select {self.typed(I1)}, ptr blockaddress({self.symbol}, {label}), ptr {target}")
            return f"indirectbr ptr {target}, [{', '.join(f'label {label}' for label in labels)}]", labels
        type_ = integer(min(self.some_type("integer").bits, 64))
        starts, step = [edge_number(self.chance, type_.bits) for _ in range(choose((1, 1, 3)))], choose((1, 1, 3, 999))
        near = [choose(starts) + step * self.chance.randint(-8, 8) for _ in range(choose((3, 9, 30)))]
        cases = {number % (1 << type_.bits): choose(labels) for number in near}
        offset = self.emit(f"mul {type_} {self.below(type_, 20)}, {step % (1 << type_.bits)}")
        value = self.emit(f"add {type_} {offset}, {(choose(starts) - 10 * step) % (1 << type_.bits)}")
        value = str(choose(list(cases))) if roll < 0.05 else value
        listed = " ".join(f"{type_} {number}, label {label}" for number, label in cases.items())
        return f"switch {type_} {value}, label {labels[0]} [{listed}]", [labels[0], *cases.values()]

    def fork(self, depth: int) -> None:
        end, types = self.name(), self.phi_types()
        labels = [self.chance.choice((end, self.name(), self.name())) for _ in range(self.chance.choice((2, 2, 3, 5)))]
        direct = self.edge(types)
        text, targets = self.terminator(labels)
        self.lines.append(text)
        edges, outer = [direct] * targets.count(end), self.pool
        for label in (each for each in labels if each != end):
            self.pool = list(outer)
            self.begin(label)
            self.show(I32, "1")
            self.statements(depth)
            if edges and self.chance.random() < 0.05:
                self.leave()
                continue
            edges.append(self.edge(types))
            self.show_unused(outer)
            self.lines.append(f"br label {end}")
        self.pool = outer
        self.join(end, types, edges)

    def loop(self, depth: int) -> None:
        head, end, count = self.name(), self.name(), self.name()
        types = self.phi_types() * self.chance.choice((1, 2, 3))
        before, starts = self.edge(types)
        self.go_on_in(head)
        header, phis = self.lines, [(type_, self.name()) for type_ in types]
        for type_, phi in phis:
            self.keep(type_, phi)
        if self.chance.random() < 0.7:
            self.lines.append("call void @report()")
        self.statements(depth)
        # Phis of one type often take each other's values.
        nexts = [self.chance.choice([self.value(type_), *(p for t, p in phis if t == type_)]) for type_ in types]
        following = self.emit(f"add i32 {count}, 1")
        goes_on = self.emit(f"icmp ult i32 {following}, {self.chance.randint(1, 3)}")
        self.lines.append(f"br i1 {goes_on}, label {head}, label {end}")
        for (type_, phi), start, next_ in zip([*phis, (I32, count)], [*starts, "0"], [*nexts, following]):
            header.insert(1, f"{phi} = phi {type_} [{start}, {before}], [{next_}, {self.label}]")
        self.begin(end)

    def dynamic_scope(self, depth: int) -> None:
        saved, counter = self.emit("call ptr @llvm.stacksave.p0()"), integer(self.chance.choice((5, 8, 32, 64)))
        self.new_arena(f"{counter} {self.emit(f'add {counter} {self.below(counter, 20)}, 1')}")
        self.statements(depth)
        self.show_arena(self.arenas.pop())
        if self.chance.random() < 0.7:
            self.lines.append(f"call void @llvm.stackrestore.p0(ptr {saved})")

    def guarded(self, depth: int) -> None:
        pad, caught, passed, end = (self.name() for _ in range(4))
        pad_types, types, outer = self.phi_types(), self.phi_types(), list(self.pool)
        throws = []
        for _ in range(self.chance.randint(1, 3)):
            throws.append(self.edge(pad_types))
            if self.callees and self.chance.random() < 0.4:
                self.call(*self.chance.choice(self.callees), pad=pad)
            else:
                following = self.name()
                result = self.emit(f"invoke i32 @throwSome({self.typed(I32)}) to label {following} unwind label {pad}")
                self.join(following, [I32], [(self.label, [result])])
            self.statements(0)
        edges = [self.edge(types)]
        self.show_unused(outer)
        self.lines.append(f"br label {end}")
        self.pool = list(outer)
        self.join(pad, pad_types, throws)
        clauses = self.chance.sample(CLAUSES, self.chance.randint(0, 3))
        cleanup = "cleanup" if not clauses or self.chance.random() < 0.5 else ""
        landed = self.emit(f"landingpad {{ptr, i32}} {cleanup} {' '.join(clauses)}")
        selector = self.emit(f"extractvalue {{ptr, i32}} {landed}, 1")
        for clause in (each for each in clauses if each.startswith("catch")):
            number = self.emit(f"call i32 @llvm.eh.typeid.for.p0({clause.removeprefix('catch ')})")
            self.show(I1, self.emit(f"icmp eq i32 {selector}, {number}"))
        self.show_unused(outer)
        self.lines.append(f"br i1 {self.emit(f'icmp ne i32 {selector}, 0')}, label {caught}, label {passed}")
        self.begin(passed)
        self.lines.append(f"resume {{ptr, i32}} {landed}")
        self.begin(caught)
        self.show(I64, self.emit(f"call i64 @catchIt(ptr {self.emit(f'extractvalue {{ptr, i32}} {landed}, 0')})"))
        self.statements(depth)
        edges.append(self.edge(types))
        self.show_unused(outer)
        self.lines.append(f"br label {end}")
        self.pool = outer
        self.join(end, types, edges)

    def call(self, symbol: str, signature: Signature, pad: str = "", marker: str = "") -> str:
        arguments, places = [], []
        for each in signature.parameters:
            if each.type.kind == "bytes":
                argument = self.in_arena(step=16)
            elif each.is_in_memory:
                places.append((each.type, argument := self.name()))
                self.blocks[0].insert(1, f"{argument} = alloca {each.type}, align 16")
                self.lines.append(f"store {self.typed(each.type)}, ptr {argument}")
            else:
                argument = self.value(each.type)
            arguments.append(f"{each} {argument}")
        arguments += [self.tidied(type_) for type_ in signature.variadic]
        if self.chance.random() < 0.3:
            symbol = self.emit(f"freeze ptr {symbol}")
        fixed = ["ptr" if each.is_in_memory else str(each.type) for each in signature.parameters]
        prototype = f"({', '.join([*fixed, '...'])})" if signature.variadic else ""
        text = f"{marker} {'invoke' if pad else 'call'} {signature.head} {prototype} {symbol}({', '.join(arguments)})"
        text += f" to label {(following := self.name())} unwind label {pad}" if pad else ""
        if signature.result:
            self.define(signature.result.type, text)
        else:
            self.lines.append(text)
        result = self.pool[-1][1] if signature.result else ""
        if pad:
            self.begin(following)
        for type_, place in places:
            self.define(type_, f"load {type_}, ptr {place}")
        return result

    def extended_call(self) -> None:
        """Unoptimised code does not rely on extended arguments, so a callee that takes `int`s shows them."""
        types = [integer(self.chance.choice((1, 8, 16, self.chance.randint(2, 31)))) for _ in range(8)]
        # LLVM's back end can extend an `i1 signext` by zeros.
        ways = ["zeroext" if type_ == I1 else self.chance.choice(("signext", "zeroext")) for type_ in types]
        arguments = [f"{type_} {way} {self.value(type_)}" for type_, way in zip(types, ways)]
        self.define(I64, f"call i64 @mix({', '.join(arguments)})")

    def leave(self) -> None:
        signature = self.signature
        self.show_unused([])
        for arena in self.arenas if self.callees else ():
            self.show_arena(arena)
        if signature.parameters and signature.parameters[0].passing == "sret":
            self.lines.append(f"store {self.typed(signature.parameters[0].type)}, ptr %p0")
        twins = [symbol for symbol, other in self.callees if other == signature and signature.allows_tail_call]
        result = self.call(twins[0], signature, marker="musttail") if twins else ""
        type_ = signature.result and signature.result.type
        self.lines.append(f"ret {type_} {result or self.value(type_)}" if type_ else "ret void")

    def receive(self) -> None:
        for number, each in enumerate(self.signature.parameters):
            if each.type.kind == "bytes":
                self.show(I64, self.emit(f"call i64 @digest(ptr %p{number}, i64 301)"))
            elif each.is_in_memory:
                self.variables.append((each.type, f"%p{number}"))
                self.define(each.type, f"load {each.type}, ptr %p{number}")
            else:
                self.keep(each.type, f"%p{number}")
        if self.signature.variadic:
            first, copy, letters = (self.emit("alloca [24 x i8], align 8") for _ in range(3))
            text = "".join(VARIADIC_LETTERS[type_] for type_ in self.signature.variadic).ljust(17, ".")
            self.lines.append(f'store [17 x i8] c"{text}", ptr {letters}')
            self.lines.append(f"call void @llvm.va_start.p0(ptr {first})")
            self.lines.append(f"call void @llvm.va_copy.p0(ptr {copy}, ptr {first})")
            self.lines.append(f"call void @showList(ptr {letters}, ptr {copy})")
            self.lines += [f"call void @llvm.va_end.p0(ptr {each})" for each in (first, copy)]

    def write_body(self) -> str:
        """The blocks come in any order, so a use may be compiled before its definition."""
        self.begin("%entry")
        self.receive()
        for type_ in self.palette:
            self.variables.append((type_, self.allocate(type_)))
            self.lines.append(f"store {type_} {constant(self.chance, type_)}, ptr {self.variables[-1][1]}")
        for type_ in self.palette * self.chance.choice((1, 2, 6)):
            self.define(type_, f"freeze {type_} {constant(self.chance, type_)}")
        # The last function is small and often calls nothing, so its frame can lie in the red zone.
        if self.callees:
            self.new_arena(f"i32 {self.chance.choice((1, 1, 9))}")
            self.statements(2)
            self.call(*self.callees[0])
        self.statements(2 if self.callees else self.chance.randint(0, 1))
        self.leave()
        entry, *others = self.blocks
        if self.chance.random() < 0.5:
            self.chance.shuffle(others)
        return "\n".join("\n  ".join(block) for block in (entry, *others))
