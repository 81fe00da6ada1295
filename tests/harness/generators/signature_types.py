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
typedef float v1f __attribute__((vector_size(4)));
typedef double v1d __attribute__((vector_size(8)));
typedef long long v1l __attribute__((vector_size(8)));
typedef signed char v2c __attribute__((vector_size(2)));
typedef unsigned short bits16 __attribute__((may_alias, aligned(1)));
typedef int int1 __attribute__((aligned(1)));
typedef double double4 __attribute__((aligned(4)));
typedef long long long16 __attribute__((aligned(16)));
#if defined __SSE2__ && defined __linux__
typedef _Float16 v1h __attribute__((vector_size(2))), v2h __attribute__((vector_size(4)));
typedef _Float16 v4h __attribute__((vector_size(8)));
#endif
#include <stdbool.h>
#ifdef __clang__
enum small : signed char { lowest = -128 };
#else
enum __attribute__((packed)) small { lowest = -128 };
#endif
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
    #: It ends in a flexible array, so nothing may follow it.
    is_open: bool = False
    is_pod: bool = True
    is_packed: bool = False
    #: For GCC it keeps its alignment in a packed class: it is no POD, and is not packed throughout.
    resists_packing: bool = False
    #: The number of elements, if this describes a member that is an array.
    length: int | None = None

    @property
    def may_take_vectors(self) -> bool:
        return self.is_overaligned or all(leaf.kind == "float" or leaf.spelling == "bits16" for leaf in self.leaves)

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
# On 32-bit x86 Clang passes a wide _BitInt, and on Windows every vector after the third, by an address that its
# va_arg does not follow. It splits a vector that no register holds, and may then misplace the halves.
RARE_ON_X86 = [
    replace(each, suits_ellipsis=False) if each in SIMD or each.leaves[0].bits > 64 else each
    for each in RARE
    if each.spelling not in ("__int128", "v4d")
]
# GCC 12 has no _BitInt. Its va_arg finds every vector.
RARE_FOR_GCC = [
    *(replace(each, suits_ellipsis=True) if each.spelling[0] == "v" else each for each in RARE),
    vector("v1f", FLOAT, 1),
    vector("v1d", DOUBLE, 1),
    vector("v1l", LONG, 1),
    vector("v2c", CHAR, 2),
    scalar("int1", "signed", 32),
    scalar("double4", "float"),
    scalar("long16", "signed", 64),
    complex_of(SHORT),
    complex_of(LONG),
]
RARE_FOR_GCC = [each for each in RARE_FOR_GCC if "_BitInt" not in each.spelling]
HALF_VECTORS = [
    Type(f"v{count}h", tuple(Leaf(f"((bits16 *)&{{}})[{at}]", "bits16", "unsigned", 14) for at in range(count)))
    for count in (1, 2, 4)
]
WIDE_BIT_FIELD_TYPES = [*BIT_FIELD_TYPES, scalar("unsigned __int128", "unsigned", 128)]
ATOMIC_PARTS = [(part,) * count for part in (CHAR, INT, FLOAT, DOUBLE) for count in (1, 2, 3)]
ATOMIC_PARTS += [(FLOAT, INT), (FLOAT,) * 4, (DOUBLE, LONG)]
HOMOGENEOUS = [FLOAT, DOUBLE, *SIMD]
HOMOGENEOUS_ON_AARCH64 = [*HOMOGENEOUS, LONG_DOUBLE, *HALVES, vector("v2f", FLOAT, 2), complex_of(FLOAT)]
# Where GCC and Clang may disagree, and Tenon follows GCC.
DISPUTED_RECORDS = "records that are packed, are all padding or have unnamed bit-fields"
ALL_PADDING = "records that are all padding"
PACKED_NON_POD = "packed classes with a member that only Clang packs"
PADDED_UNIONS = "unions of floats or vectors with a member that is all padding"
ATOMICS = "atomic types"
NON_TRIVIAL = "classes with a non-trivial copy constructor or destructor"
ODD_SIZES = "values of records whose size is no multiple of 8"
GAPPED_UNIONS = "unions within records, whose members have gaps"
WIDE_UNIONS = "unions above 16 bytes that start with a vector"


def only_clang_packs(member: Type) -> bool:
    """Clang leaves a member that is no POD aligned as GCC does, unless that is an array or has the attribute itself."""
    return member.resists_packing and (member.length is not None or member.is_packed)


def is_padded_union(members: list[tuple[str, Type]]) -> bool:
    """On AArch64 Clang overlooks the padding, and finds a homogeneous aggregate where GCC finds none."""
    has_padding = any(text.endswith(": 0;") or (part.is_record and not part.leaves) for text, part in members)
    return has_padding and all(part.may_take_vectors for _, part in members)


def is_wide_union(members: list[tuple[str, Type]], attribute: str) -> bool:
    """With AVX Clang gives it a register for its first 16 bytes. The psABI wants SSEUP in all the rest too."""
    parts = [part for _, part in members]
    has_vector = any(part.is_overaligned or QUAD.spelling in (leaf.spelling for leaf in part.leaves) for part in parts)
    # Clang overlooks a long array and an empty member. Any other that widens the union sends it to memory.
    is_widened = any((part.length or 0) > 1 or (part.is_overaligned and not part.leaves) for part in parts)
    return has_vector and (is_widened or "aligned(32)" in attribute)


@dataclass
class TypeMaker:
    """Makes the types of one signature, and collects their definitions."""

    chance: random.Random
    prefix: str
    is_cxx: bool
    target: str
    #: The spellings of scalars and vectors that are not to be used, and kinds of record such as DISPUTED_RECORDS.
    avoided: tuple[str, ...] = ()
    #: Adds the shapes on which GCC decides, and leaves out the types that it lacks.
    is_for_gcc: bool = False
    definitions: list[str] = field(default_factory=list)

    def one_in(self, count: int) -> bool:
        return self.chance.randrange(count) == 0

    def any_scalar(self) -> Type:
        if self.target in ("linux", "i686") and QUAD.spelling not in self.avoided and self.one_in(60):
            return QUAD
        rare = {"aarch64": RARE_ON_AARCH64, "win32": RARE_ON_X86, "i686": RARE_ON_X86}.get(self.target, RARE)
        if self.is_for_gcc:
            rare = RARE_FOR_GCC + (HALVES if self.target == "aarch64" else HALF_VECTORS)
        rare = [each for each in rare if each.spelling not in self.avoided]
        return self.chance.choice(rare if self.one_in(4) else COMMON)

    def any_type(self) -> Type:
        made = self.any_scalar() if self.one_in(2) else self.record(depth=0)
        # On 32-bit Windows Clang builds such a class where it is misaligned, or among the other arguments.
        is_unsound = self.target == "win32" and made.is_overaligned and not made.is_trivial
        is_avoided = not made.leaves and (DISPUTED_RECORDS in self.avoided or ALL_PADDING in self.avoided)
        return self.any_type() if is_unsound or is_avoided else made

    def bit_field(self, name: str) -> tuple[str, Type]:
        has_int128 = self.is_for_gcc and "__int128" not in self.avoided
        base = self.chance.choice(WIDE_BIT_FIELD_TYPES if has_int128 else BIT_FIELD_TYPES)
        width = self.chance.randint(0, base.leaves[0].bits)
        if self.is_for_gcc and self.one_in(3):
            width = min(self.chance.choice((0, 0, 8, 16, 32, 64)), base.leaves[0].bits)
        if DISPUTED_RECORDS in self.avoided:
            width = max(width, 2)
        elif width < 2 or self.one_in(3 if self.is_for_gcc else 6):
            return f"{base.spelling} : {width};", Type("", ())
        leaf = replace(base.leaves[0], access=f"{{}}.{name}", bits=width)
        return f"{base.spelling} {name} : {width};", Type("", (leaf,))

    def atomic(self, uniform: Type | None = None) -> Type:
        """It is set and checked as a plain object, since it may be misaligned."""
        tag = f"{self.prefix}_{self.chance.getrandbits(32):x}"
        plain = uniform or self.chance.choice([*COMMON, LONG_DOUBLE, complex_of(FLOAT), complex_of(DOUBLE)])
        if not uniform and self.one_in(3):
            parts = {f"p{index}": part for index, part in enumerate(self.chance.choice(ATOMIC_PARTS))}
            members = " ".join(f"{part.spelling} {name};" for name, part in parts.items())
            self.definitions.append(f"struct {tag} {{ {members} }};")
            leaves = tuple(leaf for name, part in parts.items() for leaf in part.within(f"{{}}.{name}"))
            plain = Type(f"struct {tag}", leaves)
        self.definitions.append(f"struct __attribute__((packed, may_alias)) {tag}_view {{ {plain.spelling} v; }};")
        return Type(f"_Atomic({plain.spelling})", tuple(plain.within(f"((struct {tag}_view *)&{{}})->v")), False)

    def member_type(self, depth: int, uniform: Type | None, is_last: bool) -> Type:
        if self.is_for_gcc and not self.is_cxx and ATOMICS not in self.avoided and self.one_in(8):
            return self.atomic(uniform)
        if self.is_for_gcc and uniform and depth < 2 and self.one_in(4):
            return self.record(depth + 1, uniform, is_last)
        if not uniform and depth < 2 and self.one_in(5):
            return self.record(depth + 1, may_be_open=is_last)
        return uniform or self.any_scalar()

    def member(self, name: str, depth: int, uniform: Type | None, is_last: bool) -> tuple[str, Type]:
        """A member's declaration, and its type with the leaves as the record reaches them."""
        if (not uniform or self.is_for_gcc) and self.one_in(6 if self.is_for_gcc else 8):
            return self.bit_field(name)
        inner = self.member_type(depth, uniform, is_last)
        marks = f" __attribute__((aligned({self.chance.choice((8, 16))})))" if self.one_in(40) else ""
        inner = replace(inner, is_overaligned=inner.is_overaligned or bool(marks))
        if self.is_for_gcc and inner.is_trivial and self.one_in(20):
            marks += " __attribute__((packed))"
        # GCC does not align an array of atomics as it aligns one of them.
        is_single = inner.is_open or inner.spelling.startswith(("long16", "_Atomic(struct", "_Atomic(_Complex"))
        if is_single or not self.one_in(4 if self.is_for_gcc else 6):
            overlaps = self.is_for_gcc and self.is_cxx and inner.is_record and not inner.leaves and self.one_in(2)
            declaration = f"{'[[no_unique_address]] ' * overlaps}{inner.spelling} {name}{marks};"
            return declaration, replace(inner, leaves=tuple(inner.within(f"{{}}.{name}")))
        count = self.chance.randint(0 if self.is_for_gcc else 1, 3)
        leaves = tuple(leaf for index in range(count) for leaf in inner.within(f"{{}}.{name}[{index}]"))
        return f"{inner.spelling} {name}[{count}]{marks};", replace(inner, leaves=leaves, length=count)

    def special_members(self, name: str) -> tuple[str, bool]:
        """What makes a class more than a C struct, and whether it stays trivially copyable."""
        choices = [
            (f"{name}() {{}}", True),
            ("private: int secret; public:", True),
            (f"~{name}() {{}}", False),
            (f"{name}() = default; {name}(const {name} &) = default; virtual void poke() {{}}", False),
            (f"{name}() = default; {name}(const {name} &other) {{ COPY }}", False),
        ]
        text, is_trivial = self.chance.choice([each for each in choices if each[1] or NON_TRIVIAL not in self.avoided])
        return text.replace("COPY", "__builtin_memcpy((void *)this, &other, sizeof other);"), is_trivial

    def record(self, depth: int, uniform: Type | None = None, may_be_open: bool = True) -> Type:
        """Most members have the type `uniform`, if there is one."""
        bases = HOMOGENEOUS_ON_AARCH64 if self.target == "aarch64" else HOMOGENEOUS
        bases = [each for each in bases if each.spelling not in self.avoided]
        uniform = uniform or (self.chance.choice(bases) if self.one_in(3 if self.is_for_gcc else 5) else None)
        count = self.chance.choice((0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5))
        has_base = self.is_cxx and depth < 2 and self.one_in(8)
        base = self.record(depth + 1, uniform if self.is_for_gcc else None, False) if has_base else None
        base = base if base and base.spelling.startswith("struct") and base.is_trivial else None
        tag = f"{self.prefix}_{self.chance.getrandbits(32):x}"
        is_special = self.is_cxx and self.one_in(4)
        may_be_open &= self.is_for_gcc and not is_special and not base
        members: list[tuple[str, Type]] = []
        for index in range(count):
            members.append(self.member(f"m{depth}{index}", depth, uniform, may_be_open and index == count - 1))
            # After some classes, g++ refuses a flexible array.
            may_be_open &= not (self.is_cxx and members[-1][1].is_record)
        text = " ".join(declaration for declaration, _ in members)
        parts = [part for _, part in members]
        is_plain, is_open = all(part.is_trivial for part in parts), any(part.is_open for part in parts)
        may_be_union = count and not base and is_plain and (not self.is_cxx or self.is_for_gcc and not is_special)
        keyword = "union" if may_be_union and "() {}" not in "".join(self.definitions) and self.one_in(6) else "struct"
        if keyword == "union":
            parts = [self.chance.choice(parts)]
        elif may_be_open and not is_open and parts and parts[-1].leaves and self.one_in(6):
            text, is_open = f"{text} {(uniform or self.chance.choice(COMMON)).spelling} rest[];", True
        if is_special:
            special, stays_trivial = self.special_members(tag)
            text, is_plain = f"{text} {special}", is_plain and stays_trivial
        attributes = ["aligned(16)", "aligned(32)"] if is_plain else ["aligned(16)"]
        attributes += ["packed"] * 2 if is_plain and DISPUTED_RECORDS not in self.avoided else []
        attribute = f" __attribute__(({self.chance.choice(attributes)}))" if self.one_in(12) else ""
        if "packed" in attribute and PACKED_NON_POD in self.avoided and any(map(only_clang_packs, parts)):
            attribute = ""
        if ODD_SIZES in self.avoided and depth == 0 and "aligned" not in attribute:
            attribute += " __attribute__((aligned(8)))"
        has_gaps = any(part.is_record or "long double" in part.spelling for _, part in members)
        if GAPPED_UNIONS in self.avoided and depth > 0 and has_gaps:
            keyword = "struct"
        if PADDED_UNIONS in self.avoided and is_padded_union(members):
            keyword = "struct"
        if WIDE_UNIONS in self.avoided and is_wide_union(members, attribute):
            keyword = "struct"
        inherits = f" : {base.spelling.split()[1]}" if base else ""
        self.definitions.append(f"{keyword}{attribute} {tag}{inherits} {{ {text} }};")
        leaves = (*(base.leaves if base else ()), *(leaf for part in parts for leaf in part.leaves))
        is_overaligned = "aligned" in attribute or any(part and part.is_overaligned for part in [base, *parts])
        # On AArch64, GCC's va_arg may look for such a struct in the wrong register.
        suits_ellipsis = is_plain and not ("packed" in attribute and "__int128" in text and self.is_for_gcc)
        made = Type(f"{keyword} {tag}", leaves, suits_ellipsis, True, is_plain, is_overaligned, is_open)
        is_pod, is_packed = not is_special and not base and all(part.is_pod for part in parts), "packed" in attribute
        resists_packing = not is_pod and (not is_packed or any(part.resists_packing for part in parts))
        return replace(made, is_pod=is_pod, is_packed=is_packed, resists_packing=resists_packing)
