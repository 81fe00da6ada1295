#!/usr/bin/env python3
"""Compare the layouts of random C structs and classes with GCC's, on the Linux targets.

Each compiler builds a program that prints every record's size and alignment, where each member lies,
which bits a store to each bit-field sets, and where a derived class would put its first byte.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from common.command_line import exit_with
from hierarchy import WIDE
from layouts import FAMILY_SIZE, LANGUAGES
from random_records import GCC_TYPES, Dice
from seeded_batches import batches, make_batch_parser
from common.toolchain import LINUX_TARGETS, Compiler, Failure, run

PRELUDE = r"""
#include <stddef.h>
#include <stdio.h>
#include <string.h>
static unsigned char bytes[1 << 24] __attribute__((aligned(64)));
static int minus_one = -1;
static void print_bits(const char *name, size_t size) {
  size_t first = 0, count = 0;
  for (size_t bit = size * 8; bit-- > 0;)
    if (bytes[bit / 8] >> bit % 8 & 1)
      first = bit, ++count;
  printf(" %s at bit %zu with %zu,", name, first, count);
  memset(bytes, 0, size);
}
#define RECORD(T) printf("\n%s: size %zu, alignment %zu,", #T, sizeof(T), __alignof__(T));
#define MEMBER(T, m) printf(" %s at %zu,", #m, offsetof(T, m));
#ifdef __cplusplus
#define ONES(member) (decltype(member))minus_one
#else
#define ONES(member) minus_one
#endif
#define BITS(T, m) ((T *)bytes)->m = ONES(((T *)0)->m), print_bits(#m, sizeof(T));
#define HEIR(T) { struct Heir : T { char heir; }; MEMBER(Heir, heir) }
"""
DEFINITION = re.compile(r"^(struct|union)\b.*? (S\d+_\d+)\b[^{]*\{(.*)\};$", re.MULTILINE)


def probes(family: str, is_cxx: bool) -> Iterator[str]:
    for keyword, name, body in DEFINITION.findall(family):
        record = name if is_cxx else f"{keyword} {name}"
        yield f"RECORD({record})"
        for member, colon in re.findall(r"\b(m\d+|flexible)\b( :)?", body):
            yield f"{'BITS' if colon else 'MEMBER'}({record}, {member})"
        if is_cxx:
            yield f"HEIR({record})"


def write_source(seeds: range, language: str, target: str) -> str:
    lines = [GCC_TYPES, WIDE, PRELUDE]
    for seed in seeds:
        dice = Dice(seed, is_for_gcc=True, widest_integer=64 if target == "i686" else 128)
        family = LANGUAGES[language][1](dice, f"S{seed}_", target)
        lines += [family, f"static void show{seed}(void) {{ {' '.join(probes(family, language == 'c++'))} }}"]
    return "\n".join([*lines, f"int main(void) {{ {' '.join(f'show{seed}();' for seed in seeds)} }}\n"])


def layouts_by(compiler: Compiler, source: Path) -> list[str]:
    program = source.with_suffix(f".{compiler.name}.exe")
    flags = ["-std=gnu++17"] if source.suffix == ".cpp" else ["-std=gnu2x"]
    run([*compiler.driver_for(source), *flags, "-w", "-Wno-packed-bitfield-compat", source, "-o", program])
    return run([*compiler.launcher, program]).decode().splitlines()[1:]


def main() -> None:
    args = make_batch_parser(__doc__, f"families of {FAMILY_SIZE} records", count=500, batch=50).parse_args()
    args.target = args.target or LINUX_TARGETS
    # Layouts do not depend on the back end, and some bit-fields here are wider than the baseline one takes.
    for seeds, target, directory in batches(args, baseline_share=0):
        for language, suffix in (("c", "c"), ("c++", "cpp")):
            source = directory / f"{target}{seeds.start}.{suffix}"
            source.write_text(write_source(seeds, language, target))
            theirs, ours = layouts_by(args.build.gcc(target), source), layouts_by(args.build.tenon(target), source)
            if len(theirs) != len(seeds) * FAMILY_SIZE:
                raise Failure(f"only {len(theirs)} records of {source.name} were checked")
            pairs = zip(theirs, ours, strict=True)
            if differences := [f"GCC:   {old}\nTenon: {new}" for old, new in pairs if old != new]:
                raise Failure(f"{len(differences)} records of {source.name} differ\n" + "\n".join(differences[:20]))
    print(f"{args.count * FAMILY_SIZE} structs and as many classes agree with GCC")


if __name__ == "__main__":
    exit_with(main)
