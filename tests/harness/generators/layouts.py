#!/usr/bin/env python3
"""Compares the layouts and tables of random classes and C structs with Clang's, under both ABIs."""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from common.command_line import exit_with, positive
from hierarchy import SIGNATURES, WIDE, Class, make_hierarchy
from random_records import TYPES, Dice, attributes, bit_field, c_records, member, under_packing
from common.suites import add_seed_argument, choose_seed, make_suite_parser
from common.toolchain import MICROSOFT_TARGETS, TARGETS, TRIPLES, Build, Failure, without_int128

PRELUDE = TYPES + WIDE
FAMILY_SIZE = 10
FAMILIES_PER_FILE = 50


def method_declarations(dice: Dice, made: Class, may_be_abstract: bool) -> list[str]:
    lines = []
    for signature in made.methods:
        pure = dice.maybe(0.3 if may_be_abstract else 0, " = 0")
        lines.append(f"virtual {made.head_of(signature, signature.name)}{pure};")
    # An overload that is not virtual still decides where Microsoft puts the name's slots.
    lines.append(dice.maybe(0.2, f"void {dice.choice(SIGNATURES).name}(char *);"))
    lines.append(dice.maybe(0.4, f"{made.name}(){dice.maybe(0.3, ' = default')};"))
    destructor = f"~{made.name}();"
    lines.append(f"virtual {destructor}" if made.declares_virtual_destructor else dice.maybe(0.1, destructor))
    dice.shuffle(lines)
    return lines


def overlappable(dice: Dice, earlier: list[Class], concrete: dict[str, str]) -> dict[str, str]:
    """GCC lets other objects collide with a bit-field or a virtual base of an overlapping member."""
    if not dice.is_for_gcc:
        return concrete
    return {
        each.name: concrete[each.name]
        for each in earlier
        if each.name in concrete
        and not each.virtual_bases
        and not any(re.search(r" : \d", concrete[part.name]) for part in each.census)
    }


def field_declarations(dice: Dice, target: str, earlier: list[Class], concrete: dict[str, str]) -> list[str]:
    overlap = "[[msvc::no_unique_address]]" if target in MICROSOFT_TARGETS else "[[no_unique_address]]"
    sharing = overlappable(dice, earlier, concrete)
    lines = []
    for index in range(dice.choice((0, 0, 0, 1, 1, 2, 4))):
        roll = dice.random()
        if roll < 0.2 and sharing:
            lines.append(f"{overlap} {dice.choice(list(sharing))} m{index};")
        elif roll < 0.25 and earlier:
            owner = dice.choice(earlier).name
            lines.append(dice.choice((f"int {owner}::*m{index};", f"void ({owner}::*m{index})();")))
        elif roll < 0.45:
            lines.append(bit_field(dice, f"m{index}", oversized=target not in MICROSOFT_TARGETS))
        else:
            mark = dice.maybe(0.03, f"{overlap} ")
            # On 32-bit Windows the size of many a class is no multiple of its alignment.
            lines.append(mark + member(dice, f"m{index}", sharing if mark else concrete, target != "win32"))
    return lines


def cxx_family(dice: Dice, prefix: str, target: str) -> str:
    classes = make_hierarchy(dice, prefix, FAMILY_SIZE, must_run=False)
    first_abstract = dice.randint(0, 3 * FAMILY_SIZE)
    texts: list[str] = []
    for index, made in enumerate(classes):
        concrete = {each.name: text for each, text in zip(classes[:first_abstract], texts)}
        body = method_declarations(dice, made, index >= first_abstract)
        body += field_declarations(dice, target, classes[:index], concrete)
        marks = attributes(dice, 0.05)
        marks += dice.maybe(0.15 if target in MICROSOFT_TARGETS else 0, " __declspec(empty_bases)")
        text = f"struct{marks} {made.name}{made.base_clause()} {{ {' '.join(filter(None, body))} }};"
        if target in MICROSOFT_TARGETS and dice.chance(0.1):
            text = f"#pragma vtordisp(push, {dice.choice((0, 2))})\n{text}\n#pragma vtordisp(pop)"
        texts.append(under_packing(dice, 0.1, text))
    return "\n".join(texts)


def c_family(dice: Dice, prefix: str, target: str) -> str:
    # GCC knows ms_struct only on x86.
    has_ms_struct = target != "aarch64" if dice.is_for_gcc else target not in MICROSOFT_TARGETS
    return c_records(dice, prefix, FAMILY_SIZE, has_ms_struct)


LANGUAGES: dict[str, tuple[str, Callable[[Dice, str, str], str]]] = {
    "c": ("c23", c_family),
    "c++": ("c++20", cxx_family),
}


def family_source(language: str, target: str, seed: int) -> str:
    return without_int128(LANGUAGES[language][1](Dice(seed), f"S{seed}_", target), target, "_BitInt(128)")


def compare(build: Build, language: str, target: str, seeds: range) -> int:
    """Return how many random records were checked."""
    standard, _ = LANGUAGES[language]
    with tempfile.TemporaryDirectory() as directory:
        source = Path(directory) / "records"
        source.write_text(PRELUDE + "\n".join(family_source(language, target, seed) for seed in seeds) + "\n")
        try:
            checked = build.compare_with_clang("layouts", target, source, "-x", language, f"-std={standard}")
        except Failure as failure:
            raise Failure(f"among seeds {seeds.start} to {seeds.stop - 1}: {failure}") from failure
    checked -= PRELUDE.count("struct")
    if checked != len(seeds) * FAMILY_SIZE:
        raise Failure(f"only {checked} records of seeds {seeds.start} to {seeds.stop - 1} were checked")
    return checked


def main() -> None:
    parser = make_suite_parser(__doc__)
    parser.add_argument("--count", type=positive, default=10_000, help="records for each language and target")
    add_seed_argument(parser, "that of the first family, which its names begin with")
    parser.add_argument("--target", choices=TRIPLES, action="append")
    parser.add_argument("--language", choices=LANGUAGES, action="append")
    parser.add_argument("--print", action="store_true", help="print the first family and stop")
    options = parser.parse_args()

    first = choose_seed(options)
    seeds = range(first, first + -(-options.count // FAMILY_SIZE))
    for language in options.language or LANGUAGES:
        for target in options.target or TARGETS:
            if options.print:
                print(PRELUDE + family_source(language, target, first))
                return
            starts = range(0, len(seeds), FAMILIES_PER_FILE)
            checked = sum(compare(options.build, language, target, seeds[at:][:FAMILIES_PER_FILE]) for at in starts)
            print(f"{language} on {target}: {checked} records agree with Clang")


if __name__ == "__main__":
    exit_with(main)
