"""Writes the C++ source of the tables that <charconv> of Microsoft's STL declares.

Each follows from the arithmetic that the headers do with it.
"""

import argparse
import struct
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil
from pathlib import Path

# A fixed number of digits is printed in blocks of nine. Sixteen binary exponents share a row of multipliers, each of
# which has 120 bits after its point.
BLOCK = 10**9
ROW = 16
FRACTION_BITS = 120
# Higher bits of a multiplier cannot change a block.
MULTIPLIER_MODULUS = BLOCK << (FRACTION_BITS + ROW)
SIGNIFICAND_BITS = 53
# The general format is scientific for this decimal exponent and those below it.
LOWEST_EXPONENT = -5


def words(number: int, count: int, bits: int = 64) -> list[int]:
    return [number >> (bits * index) & ((1 << bits) - 1) for index in range(count)]


def powers_of_five() -> Iterator[int]:
    """The first 121 bits of each."""
    for exponent in range(326):
        power = 5**exponent
        yield from words((power << 121) >> power.bit_length(), 2)


def inverse_powers_of_five() -> Iterator[int]:
    """The first 122 bits of each, rounded up."""
    for exponent in range(292):
        power = 5**exponent
        yield from words((1 << (power.bit_length() - 1 + 122)) // power + 1, 2)


def multiplier(scale: Fraction) -> list[int]:
    return words((int(scale * 2**FRACTION_BITS) + 1) % MULTIPLIER_MODULUS, 3)


def integer_multipliers() -> Iterator[int]:
    """For each row, the blocks before the decimal point, from the lowest."""
    for row in range(64):
        significand_digits = 16
        for block in range(ceil((len(str(2 ** (ROW * row))) + significand_digits) / 9)):
            yield from multiplier(Fraction(2 ** (ROW * row), BLOCK**block))


def fraction_multipliers() -> Iterator[int]:
    """Each row's blocks after the decimal point that need not be zero. The headers allow for one more bit."""
    for row in range(68):
        for block in range(ceil(ROW * (row + 1) / 9)):
            scale = Fraction(BLOCK ** (block + 1), 2 ** (ROW * row))
            if scale * 2 ** (SIGNIFICAND_BITS + 1) >= 1:
                yield from multiplier(scale)


def large_powers_of_ten() -> Iterator[int]:
    """Every tenth power, in words of 32 bits, without the low ones that are zero."""
    for exponent in range(10, 381, 10):
        power = 10**exponent
        yield from words(power, ceil(power.bit_length() / 32), 32)[exponent // 32:]


def bits_below(limit: Fraction, code: str) -> int:
    """The representation of the largest finite number below the limit. The code is struct's for its type."""
    size = struct.calcsize(code)
    low, high = 0, int.from_bytes(struct.pack(f"<{code}", float("inf")), "little")
    while high - low > 1:
        middle = (low + high) // 2
        if struct.unpack(f"<{code}", middle.to_bytes(size, "little"))[0] < limit:
            low = middle
        else:
            high = middle
    return low


def largest_with_each_exponent(code: str, highest: int, rounding: Fraction = Fraction(0)) -> Iterator[int]:
    for exponent in range(LOWEST_EXPONENT, highest + 1):
        yield bits_below(Fraction(10) ** (exponent + 1) * (1 - rounding), code)


def largest_after_rounding(code: str, most_digits: int) -> Iterator[int]:
    for digits in range(1, most_digits + 1):
        yield from largest_with_each_exponent(code, digits - 1, Fraction(1, 2 * 10**digits))


def define(element: str, name: str, numbers: Iterable[int], columns: int = 1) -> str:
    values = [hex(number) for number in numbers]
    if columns == 1:
        return f"const {element} {name}[{len(values)}] = {{{', '.join(values)}}};"
    rows = [f"{{{', '.join(values[start:start + columns])}}}" for start in range(0, len(values), columns)]
    return f"const {element} {name}[{len(rows)}][{columns}] = {{{', '.join(rows)}}};"


def general_precision_tables(floating: str, code: str, element: str, digits: int, highest: int) -> Iterator[str]:
    owner = f"_General_precision_tables_2<{floating}>"
    yield f"template <> struct {owner} {{ static const {element} _Special_X_table[], _Ordinary_X_table[]; }};"
    yield define(element, f"{owner}::_Special_X_table", largest_after_rounding(code, digits))
    yield define(element, f"{owner}::_Ordinary_X_table", largest_with_each_exponent(code, highest))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    lines = [
        "#include <stdint.h>",
        "namespace std {",
        "extern " + define("uint64_t", "__DOUBLE_POW5_SPLIT", powers_of_five(), 2),
        "extern " + define("uint64_t", "__DOUBLE_POW5_INV_SPLIT", inverse_powers_of_five(), 2),
        "extern " + define("uint64_t", "__POW10_SPLIT", integer_multipliers(), 3),
        "extern " + define("uint64_t", "__POW10_SPLIT_2", fraction_multipliers(), 3),
        "extern " + define("uint32_t", "_Large_power_data", large_powers_of_ten()),
        "template <class> struct _General_precision_tables_2;",
        *general_precision_tables("float", "f", "uint32_t", digits=7, highest=38),
        *general_precision_tables("double", "d", "uint64_t", digits=15, highest=308),
        "}\n",
    ]
    parser.parse_args().output.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
