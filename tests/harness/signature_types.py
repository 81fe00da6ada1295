"""Random C and C++ types, with the code that fills and checks a value of each."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

PRELUDE = """\
typedef float v2f __attribute__((vector_size(8)));
typedef short v4s __attribute__((vector_size(8)));
typedef signed char v4c __attribute__((vector_size(4)));
typedef float v4f __attribute__((vector_size(16)));
typedef int v4i __attribute__((vector_size(16)));
typedef double v2d __attribute__((vector_size(16)));
typedef double v4d __attribute__((vector_size(32)));
typedef unsigned short bits16 __attribute__((may_alias, aligned(1)));
enum small : signed char { lowest = -128 };
"""


@dataclass(frozen=True)
class Leaf:
    """One scalar within a value. `access` has {} for the whole value."""

    access: str
    spelling: str
    kind: str
    bits: int = 0

    def value(self, chance: random.Random) -> str:
        if self.kind == "float":
            return f"({self.spelling}){chance.randint(-127, 127) / 4}"
        if self.kind == "unsigned":
            return f"({self.spelling}){chance.getrandbits(min(self.bits, 64))}ull"
        if self.bits > 64:
            return f"(({self.spelling}){chance.getrandbits(self.bits - 65)} << 64 | {chance.getrandbits(64)}ull)"
        return f"({self.spelling}){chance.getrandbits(self.bits) - 2 ** (self.bits - 1) or 1}ll"


@dataclass(frozen=True)
class Type:
    spelling: str
    leaves: tuple[Leaf, ...]
    #: It passes through `...` unchanged.
    suits_ellipsis: bool = True
    is_record: bool = False
    is_trivial: bool = True
    #: It holds a vector, or an attribute raises its alignment.
    is_overaligned: bool = False

    def within(self, access: str) -> Iterator[Leaf]:
        """The leaves of a value of this type that is itself reached by `access`."""
        return (replace(leaf, access=leaf.access.format(access)) for leaf in self.leaves)


def scalar(spelling: str, kind: str, bits: int = 0, promoted: bool = False) -> Type:
    return Type(spelling, (Leaf("{}", spelling, kind, bits),), suits_ellipsis=not promoted)


def vector(spelling: str, element: Type, count: int, suits_ellipsis: bool = True) -> Type:
    leaves = (leaf for index in range(count) for leaf in element.within(f"{{}}[{index}]"))
    return Type(spelling, tuple(leaves), suits_ellipsis, is_overaligned=True)


def complex_of(element: Type) -> Type:
    return Type(f"_Complex {element.spelling}", (*element.within("__real__ {}"), *element.within("__imag__ {}")))


CHAR, SHORT = scalar("signed char", "signed", 8, True), scalar("short", "signed", 16, True)
INT, LONG = scalar("int", "signed", 32), scalar("long long", "signed", 64)
FLOAT, DOUBLE = scalar("float", "float", promoted=True), scalar("double", "float")
LONG_DOUBLE = scalar("long double", "float")
BIT_FIELD_TYPES = [CHAR, SHORT, INT, LONG, scalar("unsigned", "unsigned", 32)]
COMMON = [*BIT_FIELD_TYPES, FLOAT, FLOAT, DOUBLE, DOUBLE, scalar("void *", "unsigned", 64)]
SIMD = [vector("v4f", FLOAT, 4), vector("v4i", INT, 4), vector("v2d", DOUBLE, 2)]
HUGE = scalar("_BitInt(150)", "signed", 128)
RARE = [
    scalar("bool", "unsigned", 1, True),
    scalar("unsigned char", "unsigned", 8, True),
    scalar("unsigned short", "unsigned", 16, True),
    scalar("enum small", "signed", 8, True),
    scalar("__int128", "signed", 128),
    scalar("_BitInt(7)", "signed", 7),
    scalar("unsigned _BitInt(37)", "unsigned", 37),
    scalar("_BitInt(100)", "signed", 100),
    HUGE,
    # It is set and compared as bits, since not every runtime library can convert it.
    Type("_Float16", (Leaf("*(bits16 *)&{}", "bits16", "unsigned", 14),)),
    LONG_DOUBLE,
    *(complex_of(element) for element in (FLOAT, DOUBLE, LONG_DOUBLE, INT, CHAR)),
    # On Windows Clang's va_arg does not read these from where its own calls put them.
    vector("v2f", FLOAT, 2, False),
    vector("v4s", SHORT, 4, False),
    vector("v4c", CHAR, 4, False),
    vector("v4d", DOUBLE, 4, False),
    *SIMD,
]
QUAD = scalar("__float128", "float")
HALVES = [Type(name, (Leaf("*(bits16 *)&{}", "bits16", "unsigned", 14),), False) for name in ("__fp16", "__bf16")]
RARE_ON_AARCH64 = [
    *(replace(each, suits_ellipsis=True) if each.spelling[0] == "v" else each for each in RARE if each is not HUGE),
    scalar("char", "unsigned", 8, True),
    *HALVES,
]
# There Clang passes a wide _BitInt, and every vector after the third, by an address that its va_arg does not follow.
# It splits a vector that no register holds, and may then misplace the halves.
RARE_ON_WIN32 = [
    replace(each, suits_ellipsis=False) if each in SIMD or each.leaves[0].bits > 64 else each
    for each in RARE
    if each.spelling not in ("__int128", "v4d")
]
HOMOGENEOUS = [FLOAT, DOUBLE, *SIMD]
HOMOGENEOUS_ON_AARCH64 = [*HOMOGENEOUS, LONG_DOUBLE, *HALVES, vector("v2f", FLOAT, 2), complex_of(FLOAT)]


@dataclass
class TypeMaker:
    """Makes the types of one signature, and collects their definitions."""

    chance: random.Random
    prefix: str
    is_cxx: bool
    target: str
    #: The spellings of scalars and vectors that are not to be used.
    avoided: tuple[str, ...] = ()
    definitions: list[str] = field(default_factory=list)

    def one_in(self, count: int) -> bool:
        return self.chance.randrange(count) == 0

    def any_scalar(self) -> Type:
        if self.target == "linux" and self.one_in(60):
            return QUAD
        rare = {"aarch64": RARE_ON_AARCH64, "win32": RARE_ON_WIN32}.get(self.target, RARE)
        rare = [each for each in rare if each.spelling not in self.avoided]
        return self.chance.choice(rare if self.one_in(4) else COMMON)

    def any_type(self) -> Type:
        made = self.any_scalar() if self.one_in(2) else self.record(depth=0)
        # On 32-bit Windows Clang builds such a class where it is misaligned, or among the other arguments.
        is_unsound = self.target == "win32" and made.is_overaligned and not made.is_trivial
        return self.any_type() if is_unsound else made

    def member(self, name: str, depth: int, uniform: Type | None) -> tuple[str, Type]:
        """A member's declaration, and its type with the leaves as the record reaches them."""
        access = f"{{}}.{name}"
        if not uniform and self.one_in(8):
            base = self.chance.choice(BIT_FIELD_TYPES)
            width = self.chance.randint(0, base.leaves[0].bits)
            if width < 2 or self.one_in(6):
                return f"{base.spelling} : {width};", Type("", ())
            leaf = replace(base.leaves[0], access=access, bits=width)
            return f"{base.spelling} {name} : {width};", Type("", (leaf,))
        inner = uniform or (self.record(depth + 1) if depth < 2 and self.one_in(5) else self.any_scalar())
        aligned = f" __attribute__((aligned({self.chance.choice((8, 16))})))" if self.one_in(40) else ""
        inner = replace(inner, is_overaligned=inner.is_overaligned or bool(aligned))
        if not self.one_in(6):
            return f"{inner.spelling} {name}{aligned};", replace(inner, leaves=tuple(inner.within(access)))
        count = self.chance.randint(1, 3)
        leaves = tuple(leaf for index in range(count) for leaf in inner.within(f"{access}[{index}]"))
        return f"{inner.spelling} {name}[{count}]{aligned};", replace(inner, leaves=leaves)

    def special_members(self, name: str) -> tuple[str, bool]:
        """What makes a class more than a C struct, and whether it stays trivially copyable."""
        choices = [
            (f"{name}() {{}}", True),
            ("private: int secret; public:", True),
            (f"~{name}() {{}}", False),
            (f"{name}() = default; {name}(const {name} &) = default; virtual void poke() {{}}", False),
            (f"{name}() = default; {name}(const {name} &other) {{ COPY }}", False),
        ]
        text, is_trivial = self.chance.choice(choices)
        return text.replace("COPY", "__builtin_memcpy((void *)this, &other, sizeof other);"), is_trivial

    def record(self, depth: int) -> Type:
        bases = HOMOGENEOUS_ON_AARCH64 if self.target == "aarch64" else HOMOGENEOUS
        uniform = self.chance.choice(bases) if self.one_in(5) else None
        count = self.chance.choice((0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5))
        base = self.record(depth + 1) if self.is_cxx and depth < 2 and self.one_in(8) else None
        base = base if base and base.spelling.startswith("struct") and base.is_trivial else None
        tag = f"{self.prefix}_{self.chance.getrandbits(32):x}"
        members = [self.member(f"m{depth}{index}", depth, uniform) for index in range(count)]
        text = " ".join(declaration for declaration, _ in members)
        parts = [part for _, part in members]
        is_plain = all(part.is_trivial for part in parts)
        keyword = "union" if count and not base and is_plain and not self.is_cxx and self.one_in(6) else "struct"
        if keyword == "union":
            parts = [self.chance.choice(parts)]
        if self.is_cxx and self.one_in(4):
            special, stays_trivial = self.special_members(tag)
            text, is_plain = f"{text} {special}", is_plain and stays_trivial
        attributes = ["packed"] * 2 + ["aligned(16)", "aligned(32)"] if is_plain else ["aligned(16)"]
        attribute = f" __attribute__(({self.chance.choice(attributes)}))" if self.one_in(12) else ""
        inherits = f" : {base.spelling.split()[1]}" if base else ""
        self.definitions.append(f"{keyword}{attribute} {tag}{inherits} {{ {text} }};")
        leaves = (*(base.leaves if base else ()), *(leaf for part in parts for leaf in part.leaves))
        is_overaligned = "aligned" in attribute or any(part and part.is_overaligned for part in [base, *parts])
        return Type(f"{keyword} {tag}", leaves, is_plain, True, is_trivial=is_plain, is_overaligned=is_overaligned)
