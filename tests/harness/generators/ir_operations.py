"""Writes the instructions of random IR that compute, and those by which a result is seen.

Nothing that is written here is poison, and no bit of a NaN is seen. Most values are used once, as in
unoptimised code, and the others live long. A value that nothing else uses is stored in the array
`@seen`, which takes no call and so leaves the registers full.
"""

import math
from random import Random

from ir_types import DOUBLE, EXTENDED, FLOAT, I1, I8, I32, I64, I128, NARROW_VECTORS, POINTER, QUADRUPLE, REALS
from ir_types import WIDE_VECTORS, Type, constant, edge_number, integer, random_integer, random_type, real_constant
from ir_types import record

INTEGER_PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split()
REAL_PREDICATES = "oeq ogt oge olt ole ord ugt uge ult ule une uno true false one ueq".split()
ROUNDINGS = "ceil floor nearbyint rint roundeven trunc".split()
LIBRARY = "acos asin atan cos cosh exp exp10 exp2 log log10 log2 sin sinh tan tanh sqrt".split()


class OperationWriter:
    def __init__(self, chance: Random, features: str, sites: list[str]) -> None:
        self.chance, self.features = chance, features
        #: The value that each element of `@seen` shows.
        self.sites = sites
        self.blocks: list[list[str]] = []
        self.count = 0
        #: The values that dominate the next instruction.
        self.pool: list[tuple[Type, str]] = []
        self.unused: set[str] = set()
        #: Variables that always hold a value of their type.
        self.variables: list[tuple[Type, str]] = []
        self.palette = [random_type(chance) for _ in range(chance.randint(1, 6))]
        self.reuse = chance.choice((0.1, 0.5, 0.9))

    def name(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def begin(self, label: str) -> None:
        self.label, self.lines = label, [f"{label[1:]}:"]
        self.blocks.append(self.lines)

    def go_on_in(self, label: str) -> None:
        self.lines.append(f"br label {label}")
        self.begin(label)

    def emit(self, text: str) -> str:
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def keep(self, type_: Type, name: str) -> None:
        self.pool.append((type_, name))
        self.unused.add(name)

    def define(self, type_: Type, text: str) -> None:
        self.keep(type_, self.emit(text))

    def some_type(self, kind: str = "") -> Type:
        if known := [each for each in self.palette if kind in ("", each.kind) and self.chance.random() < 0.8]:
            return self.chance.choice(known)
        others = {"integer": [random_integer(self.chance)], "real": [*REALS], "vector": NARROW_VECTORS + WIDE_VECTORS}
        others["aggregate"] = [record(random_type(self.chance, 1), random_type(self.chance, 1))]
        return self.chance.choice(others.get(kind, [random_type(self.chance)]))

    def value(self, type_: Type) -> str:
        roll = self.chance.random()
        if roll < 0.15:
            return constant(self.chance, type_)
        if roll < 0.3 and (places := [place for each, place in self.variables if each == type_]):
            return self.emit(f"load {type_}, ptr {self.chance.choice(places)}")
        sources = [each for each in self.pool if each[0] == type_]
        if type_.kind == "integer" and (not sources or roll > 0.85):
            sources = [each for each in self.pool if each[0].kind == "integer"]
        if not sources:
            return self.emit(f"freeze {type_} {constant(self.chance, type_)}")
        source, name = entry = self.chance.choice(sources)
        self.unused.discard(name)
        if self.chance.random() > self.reuse and len(sources) > 1:
            self.pool.remove(entry)
        return self.resize(source, name, type_, self.chance.choice(("zext", "sext")))

    def typed(self, type_: Type) -> str:
        return f"{type_} {self.value(type_)}"

    def resize(self, source: Type, name: str, target: Type, widening: str = "zext") -> str:
        cast = widening if target.bits > source.bits else "trunc"
        return name if source == target else self.emit(f"{cast} {source} {name} to {target}")

    def below(self, type_: Type, limit: int) -> str:
        """An integer from zero to less than `limit`, which may have other bits above it in its register."""
        if self.chance.random() < 0.4 or limit >= 1 << type_.bits:
            return str(self.chance.randrange(min(limit, 1 << type_.bits)))
        small = self.emit(f"urem {self.typed(type_)}, {limit}")
        if type_.bits >= 128:
            return small
        dirty = self.emit(f"or i128 {self.resize(type_, small, I128)}, {-1 << type_.bits}")
        return self.resize(I128, dirty, type_)

    def tidy(self, type_: Type, name: str) -> str:
        """Makes all NaNs the same."""
        if type_.kind != "real":
            return name
        is_nan = self.emit(f"fcmp uno {type_} {name}, {name}")
        return self.emit(f"select i1 {is_nan}, {type_} {real_constant(type_, math.nan)}, {type_} {name}")

    def tidied(self, type_: Type) -> str:
        return f"{type_} {self.tidy(type_, self.value(type_))}"

    def show(self, type_: Type, name: str) -> None:
        if type_.kind == "aggregate":
            for index, part in enumerate(type_.parts):
                self.show(part, self.emit(f"extractvalue {type_} {name}, {index}"))
            return
        place = f"getelementptr (i128, ptr @seen, i64 {len(self.sites)})"
        self.sites.append(name)
        self.lines.append(f"store {type_} {self.tidy(type_, name)}, ptr {place}")

    def show_unused(self, outer: list[tuple[Type, str]]) -> None:
        for type_, name in self.pool:
            if name in self.unused and (type_, name) not in outer and self.chance.random() < 0.95:
                self.show(type_, name)

    def intrinsic(self, result: Type, name: str, *arguments: str) -> None:
        self.define(result, f"call {result} @llvm.{name}({', '.join(arguments)})")

    def comparison(self) -> str:
        type_ = self.chance.choice((self.some_type("integer"), self.some_type("integer"), self.some_type("real")))
        type_ = POINTER if self.chance.random() < 0.05 else type_
        kind, predicates = ("fcmp", REAL_PREDICATES) if type_.kind == "real" else ("icmp", INTEGER_PREDICATES)
        left = self.value(type_)
        right = left if self.chance.random() < 0.1 else self.value(type_)
        if type_.kind == "integer" and self.chance.random() < 0.2:
            right = self.emit(f"xor {type_} {left}, {1 << self.chance.randrange(type_.bits)}")
        predicate = self.chance.choice(predicates[:-2] if type_ == QUADRUPLE else predicates)
        return self.emit(f"{kind} {predicate} {type_} {left}, {right}")

    def integer_arithmetic(self) -> None:
        type_ = self.some_type("integer")
        operator = self.chance.choice("add sub mul and or xor shl lshr ashr udiv urem sdiv srem".split())
        left = self.value(type_)
        right = self.below(type_, type_.bits) if "sh" in operator else self.value(type_)
        if operator[1:] in ("div", "rem"):
            if operator[0] == "s" and type_ == I1:
                return
            if right.startswith("%"):
                # Zero and -1 are the two numbers that are less than 2 after 1 is added.
                next_ = self.emit(f"add {type_} {right}, 1")
                is_bad = self.emit(f"icmp ule {type_} {next_}, 1")
                right = self.emit(f"select i1 {is_bad}, {type_} 1, {type_} {right}")
            elif int(right) in (0, (1 << type_.bits) - 1):
                right = "1"
            # LLVM's back end takes the least number for a positive power of two in an exact division.
            elif int(right).bit_count() == 1 and int(right).bit_length() < type_.bits and operator[1:] == "div":
                left, operator = self.emit(f"and {type_} {left}, {-int(right)}"), f"{operator} exact"
        self.define(type_, f"{operator} {type_} {left}, {right}")

    def integer_intrinsic(self) -> None:
        type_ = self.some_type("integer")
        names = [f"{sign}{name}.with.overflow" for sign in "su" for name in ("add", "sub")]
        if type_.bits <= 64:
            names += "smul.with.overflow umul.with.overflow smin smax umin umax ctlz cttz abs ctpop expect".split()
            names += ["fshl", "fshr"] * (type_.bits in (8, 16, 32, 64)) + ["bswap"] * (type_.bits % 16 == 0)
        name = self.chance.choice(names)
        count = {"ctlz": 1, "cttz": 1, "abs": 1, "ctpop": 1, "bswap": 1, "fshl": 3, "fshr": 3}.get(name, 2)
        arguments = [self.typed(type_) for _ in range(count)] + ["i1 false"] * (name in ("ctlz", "cttz", "abs"))
        self.intrinsic(record(type_, I1) if "overflow" in name else type_, f"{name}.{type_}", *arguments)

    def real_arithmetic(self) -> None:
        type_ = self.some_type("real")
        # LLVM's `frem` of an fp128 calls a function that takes another format.
        operator = self.chance.choice(["fadd", "fsub", "fmul", "fdiv", "fneg"] + ["frem"] * (type_ != QUADRUPLE))
        self.define(type_, f"{operator} {self.typed(type_)}" + ("" if operator == "fneg" else f", {self.value(type_)}"))

    def real_intrinsic(self) -> None:
        type_, choose = self.some_type("real"), self.chance.choice
        names = ["fabs", "copysign"]
        if type_ != QUADRUPLE:
            names += [choose(ROUNDINGS), choose(LIBRARY), choose(("pow", "atan2")), "fma", "fmuladd", "ldexp", "lround"]
            names += ["round"] * ("sse4.1" not in self.features)
        if type_.bits <= 64:
            names += ["minnum", "maxnum", "is.fpclass", "lrint"]
        name = choose(names)
        full = f"{name}.{type_.suffix}"
        if name == "is.fpclass":
            raw = f"{type_} {self.emit(f'bitcast {self.typed(integer(type_.bits))} to {type_}')}"
            self.intrinsic(I1, full, choose((raw, self.tidied(type_))), f"i32 {edge_number(self.chance, 10)}")
        elif name in ("lround", "lrint"):
            self.intrinsic(I64, f"{choose(('', 'l'))}{name}.i64.{type_.suffix}", self.within(type_, -(2**62), 2**62))
        elif name == "ldexp":
            self.intrinsic(type_, f"{full}.i32", self.typed(type_), f"i32 {self.resize(I8, self.value(I8), I32)}")
        elif name in ("minnum", "maxnum"):
            # Either zero may be chosen, and adding zero makes both positive.
            result = self.emit(f"call {type_} @llvm.{full}({self.tidied(type_)}, {self.tidied(type_)})")
            self.define(type_, f"fadd {type_} {result}, 0.0")
        else:
            count = {"copysign": 2, "pow": 2, "atan2": 2, "fma": 3, "fmuladd": 3}.get(name, 1)
            self.intrinsic(type_, full, *((self.tidied if count == 2 else self.typed)(type_) for _ in range(count)))

    def within(self, type_: Type, low: int, high: int) -> str:
        """A number from `low` to less than `high`."""
        name = self.value(type_)
        above = self.emit(f"fcmp oge {type_} {name}, {real_constant(type_, low)}")
        under = self.emit(f"fcmp olt {type_} {name}, {real_constant(type_, high)}")
        fits = self.emit(f"and i1 {above}, {under}")
        return f"{type_} {self.emit(f'select i1 {fits}, {type_} {name}, {type_} {real_constant(type_, 0.75)}')}"

    def conversion(self) -> None:
        whole, real, other = self.some_type("integer"), self.some_type("real"), self.chance.choice(REALS)
        cast = self.chance.choice("sitofp uitofp fptosi fptoui resize ptrtoint inttoptr bitcast".split())
        if cast.endswith("tofp"):
            self.define(real, f"{cast} {self.typed(whole)} to {real}")
        elif cast.startswith("fpto"):
            low = -(2 ** (whole.bits - 1)) if cast == "fptosi" else 0
            self.define(whole, f"{cast} {self.within(real, low, low + 2**whole.bits)} to {whole}")
        elif cast == "ptrtoint":
            self.define(whole, f"ptrtoint {self.typed(POINTER)} to {whole}")
        elif cast == "inttoptr":
            self.define(POINTER, f"inttoptr {self.typed(whole)} to ptr")
        elif cast == "bitcast":
            narrow, wide = [I64, DOUBLE, *NARROW_VECTORS], [I128, QUADRUPLE, *WIDE_VECTORS]
            source, target = self.chance.sample(self.chance.choice(([I32, FLOAT], narrow, wide)), 2)
            # Not all patterns of 80 bits are numbers, so none is made from an integer.
            source, target = (real, integer(80)) if real == EXTENDED else (source, target)
            self.define(target, f"bitcast {self.tidied(source)} to {target}")
        elif real != other:
            self.define(other, f"{'fpext' if other.bits > real.bits else 'fptrunc'} {self.typed(real)} to {other}")

    def part_of_whole(self) -> None:
        type_ = self.some_type(self.chance.choice(("vector", "aggregate")))
        if not type_.parts:
            return
        whole, number = self.typed(type_), self.chance.randrange(len(type_.parts))
        part, index, kind = type_.parts[number], str(number), "value"
        if type_.kind == "vector":
            counter = integer(self.chance.choice((5, 8, 32, 64)))
            index, kind = f"{counter} {self.below(counter, len(type_.parts))}", "element"
        elif part.kind == "aggregate" and part.parts and self.chance.random() < 0.5:
            part, index = part.parts[-1], f"{index}, {len(part.parts) - 1}"
        if self.chance.random() < 0.5:
            self.define(part, f"extract{kind} {whole}, {index}")
        else:
            self.define(type_, f"insert{kind} {whole}, {self.tidied(part)}, {index}")

    def choice(self) -> None:
        type_ = self.some_type()
        condition = self.value(I1) if self.chance.random() < 0.5 else self.comparison()
        self.define(type_, f"select i1 {condition}, {self.typed(type_)}, {self.typed(type_)}")
