"""Random members, attributes and C structs, for tests of record layout."""

import random
import re
from collections.abc import Mapping

COMMON_TYPES = """\
typedef int Int1 __attribute__((aligned(1)));
typedef long long Long2 __attribute__((aligned(2)));
typedef short Short8 __attribute__((aligned(8)));
typedef char Char32 __attribute__((vector_size(32)));
typedef struct { char bytes[3]; } Three;
typedef enum { plain } Plain;
"""
TYPES = f"""{COMMON_TYPES}\
typedef float Float3 __attribute__((ext_vector_type(3)));
typedef bool Bool12 __attribute__((ext_vector_type(12)));
typedef enum : char {{ small }} Small;
"""
# With stand-ins for the types that GCC 12 lacks.
GCC_TYPES = f"""{COMMON_TYPES}\
#include <stdbool.h>
typedef float Float3 __attribute__((vector_size(16)));
typedef char Bool12 __attribute__((vector_size(2)));
typedef enum __attribute__((packed)) {{ small }} Small;
#ifdef __i386__
#define _BitInt(bits) long long
#define __int128 long long
#ifndef __SSE2__
#define _Float16 short
#endif
#else
#define _BitInt(bits) __int128
#endif
#ifdef __cplusplus
#define _Atomic(T) T
#define _Float16 short
#endif
"""

# Each with the bits that it has on every target.
INTEGERS = {"char": 8, "unsigned char": 8, "short": 16, "int": 32, "unsigned": 32, "long": 32, "long long": 64}
RARE_INTEGERS = {
    "bool": 1,
    "Plain": 32,
    "Small": 8,
    "__int128": 128,
    "Int1": 32,
    "Long2": 64,
    "Short8": 16,
    "_BitInt(9)": 9,
    "unsigned _BitInt(100)": 100,
}
SCALARS = (*INTEGERS, "char", "char", "float", "double", "void *")
RARE_TYPES = (
    *RARE_INTEGERS,
    *("long double", "_Float16", "_Complex float", "_Complex double", "_BitInt(__BITINT_MAXWIDTH__ > 128 ? 130 : 100)"),
    *("Float3", "Char32", "Bool12", "Three", "_Atomic(Three)", "_Atomic(long long)", "_Atomic(_Complex float)"),
)


class Dice(random.Random):
    def __init__(self, seed: int, is_for_gcc: bool = False, widest_integer: int = 128) -> None:
        super().__init__(seed)
        self.widest_integer = widest_integer
        #: Leaves out the shapes in which Tenon does not follow GCC: see docs/internals/abi.md.
        self.is_for_gcc = is_for_gcc

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def maybe(self, probability: float, text: str) -> str:
        return text if self.chance(probability) else ""


def attributes(dice: Dice, probability: float) -> str:
    aligned = f" __attribute__((aligned({dice.choice((1, 2, 4, 8, 16, 32))})))"
    return dice.maybe(probability, " __attribute__((packed))") + dice.maybe(probability, aligned)


def bit_field(dice: Dice, name: str, oversized: bool) -> str:
    kind, bits = dice.choice(list((RARE_INTEGERS if dice.chance(0.2) else INTEGERS).items()))
    bits = min(bits, dice.widest_integer)
    width = dice.randint(1, bits if dice.chance(0.5) else min(bits, 7))
    if oversized and dice.chance(0.05):
        width += dice.randint(8, 140)
    if dice.chance(0.12):
        name, width = "", 0
    return f"{kind} {dice.maybe(0.9, name)} : {width}{attributes(dice, 0.04)};"


def can_be_element(definition: str) -> bool:
    """A Microsoft record's size may be no multiple of its alignment, if it has no data or packs a bit-field."""
    return "[0]" not in definition and not ("pack" in definition and re.search(r" : \d", definition))


def member(dice: Dice, name: str, records: Mapping[str, str], repeats_records: bool = True) -> str:
    """`records` has the definition of each record that the member may be."""
    kind = dice.choice(RARE_TYPES if dice.chance(0.15) else SCALARS)
    if records and dice.chance(0.25):
        kind = dice.choice(list(records))
    may_repeat = kind != "Short8" and can_be_element(records.get(kind, "")) and (repeats_records or kind not in records)
    may_repeat &= not (dice.is_for_gcc and kind.startswith("_Atomic(_Complex"))
    bounds = dice.maybe(0.15 if may_repeat else 0, f"[{dice.randint(0, 3)}]")
    return f"{kind} {name}{bounds}{attributes(dice, 0.05)};"


def under_packing(dice: Dice, probability: float, text: str) -> str:
    if not dice.chance(probability):
        return text
    return f"#pragma pack(push, {dice.choice((1, 2, 4, 8, 16))})\n{text}\n#pragma pack(pop)"


def c_records(dice: Dice, prefix: str, count: int, ms_struct: bool) -> str:
    """Structs and unions that may hold each other."""
    nestable: dict[str, str] = {}
    texts = []
    for number in range(count):
        keyword = "union" if dice.chance(0.15) else "struct"
        density = dice.choice((0, 0.5, 0.9))
        members = [
            bit_field(dice, f"m{index}", False) if dice.chance(density) else member(dice, f"m{index}", nestable)
            for index in range(dice.randint(0, 8))
        ]
        is_flexible = keyword == "struct" and dice.chance(0.05)
        if is_flexible:
            members += ["char length;", f"{dice.choice(SCALARS)} flexible[];"]
        marks = attributes(dice, 0.12) + dice.maybe(0.2 if ms_struct else 0, " __attribute__((ms_struct))")
        texts.append(under_packing(dice, 0.2, f"{keyword}{marks} {prefix}{number} {{ {' '.join(members)} }};"))
        if not is_flexible:
            nestable[f"{keyword} {prefix}{number}"] = texts[-1]
    return "\n".join(texts)
