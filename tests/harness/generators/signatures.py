#!/usr/bin/env python3
"""Calls functions with random signatures, the caller built by one compiler and the callee by the other.

The other compiler is Clang, or on Linux GCC, which decides where the two disagree. Each signature is tried
both ways round. The callee checks every scalar of its arguments, and the caller every scalar of the result.
Batches take turns at being C and C++, and at -O0 and -O2. One rare type sends a whole batch to LLVM's back end, so
for x86-64 Linux every other batch at -O0 keeps to what the baseline back end knows, and the rest do without it.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common.command_line import exit_with
from seeded_batches import batches, make_batch_parser, parse_with_peer, peer_of
from signature_types import ALL_PADDING, ATOMICS, COMMON, DISPUTED_RECORDS, INT, PACKED_NON_POD, PADDED_UNIONS
from signature_types import GAPPED_UNIONS, NON_TRIVIAL, ODD_SIZES, PRELUDE, SIMD, WIDE_UNIONS, Type, TypeMaker
from common.toolchain import MICROSOFT_TARGETS, TARGETS_OF_32_BITS, Compiler, Failure, run

REPORTING = """\
#include <stdio.h>
void mismatch(int seed, const char *what);
#define EXPECT(seed, left, right) if (!((left) == (right))) mismatch(seed, #left);
#if HALF == 1
void mismatch(int seed, const char *what) { printf("seed %d: %s\\n", seed, what); }
#endif
"""
COMPILER_FLAGS = {
    "Tenon": ["-Wno-non-pod-varargs"],
    # On AArch64, LLVM's two selectors for -O0 misplace a packed long double, and the arguments of preserve_none.
    "Clang": ["-O0", "-fno-global-isel", "-mllvm=-fast-isel=0", "-Qunused-arguments", "-Wno-non-pod-varargs"],
    "GCC": ["-O0", "-Wno-psabi"],
}


NO_BASELINE = "-fno-baseline-backend"
UNKNOWN_TO_BASELINE = (ATOMICS, "_BitInt(150)", "_Float16", *"v2c v4c v1l v1h v2h v4h v1f v1d v4d".split())


@dataclass(frozen=True)
class Convention:
    attribute: str = ""
    #: The prefix of its va_list and va_start, or None if it is not to be variadic.
    variadic_prefix: str | None = "__builtin_"


def attributes(names: str) -> list[Convention]:
    return [Convention(f"__attribute__(({name}))", None) for name in names.split()]


CONVENTIONS = {
    "linux": [Convention("__attribute__((ms_abi))", "__builtin_ms_")] * 2,
    "windows": [Convention("__vectorcall", None)] * 2 + [Convention("__attribute__((sysv_abi))", None)],
    "aarch64": [Convention("__attribute__((aarch64_vector_pcs))")],
    "i686": attributes("stdcall"),
    "win32": [
        *[Convention(keyword, None) for keyword in ("__stdcall", "__fastcall", "__vectorcall")] * 3,
        *[Convention("__cdecl")] * 2,
        *[Convention(f"__attribute__((regparm({count})))", None) for count in (1, 2, 3)],
    ],
}
# Clang hands out their registers otherwise than GCC does.
ONLY_WITH_GCC = {
    "i686": [
        *attributes("fastcall thiscall stdcall,regparm(2)") * 2,
        *[Convention(f"__attribute__((regparm({count})))") for count in (1, 2, 3, 3)],
    ]
}
OF_64_BITS = "swiftcall swiftasynccall preserve_most preserve_all preserve_none"
ONLY_WITH_CLANG = {
    "linux": attributes(f"{OF_64_BITS} swiftcall regcall regcall vectorcall intel_ocl_bicc"),
    "windows": attributes(f"{OF_64_BITS} regcall regcall intel_ocl_bicc"),
    "aarch64": [*attributes(OF_64_BITS), *[Convention("__attribute__((ms_abi))", "__builtin_ms_")] * 2],
    "i686": attributes("swiftcall regcall vectorcall intel_ocl_bicc") * 2,
    "win32": attributes("swiftcall regcall intel_ocl_bicc") * 2,
}
# The batches for i686 take turns at these too.
I686_FLAGS: tuple[list[str], ...] = (
    [],
    ["-msse2"],
    ["-freg-struct-return"],
    [],
    ["-msse2", "-freg-struct-return", "-malign-double"],
)
VECTORS = tuple("v2c v4c v1f v1d v1l v2f v4s v4f v4i v2d v4d".split())
WIDE_SCALARS = ("__int128", "_BitInt(100)", "_BitInt(150)", "long double", "_Complex long double", "__float128")


@dataclass(frozen=True)
class Value:
    """A variable, and the constant that each of its scalars holds."""

    name: str
    type: Type
    constants: tuple[tuple[str, str], ...]

    @staticmethod
    def make(name: str, of: Type, chance: random.Random) -> "Value":
        return Value(name, of, tuple((leaf.access.format(name), leaf.value(chance)) for leaf in of.leaves))

    def declare(self) -> str:
        return f"{self.type.spelling} {self.name}"

    def fill(self) -> str:
        return f"{self.declare()}; " + " ".join(f"{place} = {constant};" for place, constant in self.constants)

    def check(self, seed: int) -> str:
        return " ".join(f"EXPECT({seed}, {place}, {constant})" for place, constant in self.constants)


def is_mixed(of: Type) -> bool:
    spellings = {leaf.spelling for leaf in of.leaves}
    return len(of.leaves) <= 4 and len(spellings) > 1 and bool(spellings & {"float", "double", "long double"})


def is_vector_aggregate(of: Type) -> bool:
    return (of.is_record or of.spelling.startswith("_Complex")) and of.may_take_vectors


def sound_on_win32(named: list[Value], convention: Convention, is_variadic: bool) -> list[Value]:
    """Leave out the parameters that Clang cannot pass even to a function of its own."""
    # Its callee loads a named vector from the stack as if it were aligned.
    if is_variadic:
        named = [each for each in named if each.type.is_record or not each.type.is_overaligned]
    # While it builds arguments in place, it miscompiles a call that passes a record's address in a register.
    if convention.attribute not in ("", "__cdecl", "__stdcall") and not all(each.type.is_trivial for each in named):
        named = [each for each in named if not (each.type.is_record and each.type.is_overaligned)]
    # Likewise one that passes an aggregate of floats or vectors.
    if convention.attribute == "__vectorcall" and not all(each.type.is_trivial for each in named):
        named = [each for each in named if not is_vector_aggregate(each.type)]
    # Not a fault but a documented difference: to Tenon, this long double is a double.
    if "regparm" in convention.attribute:
        named = [each for each in named if each.type.spelling != "long double"]
    # It gives registers to the floats of a small struct, which Microsoft's documents put on the stack.
    if convention.attribute == "__vectorcall":
        named = [each for each in named if not is_mixed(each.type)]
    return named


def sound_under_vectorcall(named: list[Value], result: Type) -> list[Value]:
    """Leave out the parameters that Clang does not pass as the standard and Microsoft's documents say."""
    # It moves a class of vectors into registers, whatever its constructors.
    named = [each for each in named if each.type.is_trivial or not each.type.may_take_vectors]
    # It charges for the register of a sixth parameter that the result's address has pushed to the stack.
    if result not in COMMON and len(named) > 4:
        named[4:4] = [Value(f"spacer{index}", INT, ()) for index in range(2)]
    return named


def sound_for_gcc(named: list[Value], unnamed: list[Type], convention: Convention) -> tuple[list[Value], list[Type]]:
    """Leave out the arguments with which GCC cannot call even a variadic function of its own."""
    # Under ms_abi its va_arg does not follow the address that its call passes. In C++ its call promotes _Float16.
    unnamed = [each for each in unnamed if each in COMMON or "ms_abi" not in convention.attribute]
    unnamed = [each for each in unnamed if each.spelling != "_Float16"]
    # Its va_start skips stack for a record of padding, which has taken none.
    return [each for each in named if each.type.leaves], unnamed


def avoided_on_i686(flags: list[str]) -> tuple[str, ...]:
    """The types that the processor lacks, or that GCC would pass in MMX registers."""
    if any(flag.startswith(("-msse", "-mavx", "-march=")) for flag in flags):
        return ("__int128", "v2f", "v4s", "v1l", "v4h")
    return ("__int128", "_Float16", "v1h", "v2h", "v4h")


def avoided_with_gcc(target: str, convention: Convention, is_cxx: bool, flags: list[str]) -> tuple[str, ...]:
    """What docs/internals/calls.md lists as faults of GCC 12, and a type that its C++ lacks."""
    if target == "i686":
        return avoided_on_i686(flags)
    if target == "aarch64":
        return ("v1f", "__bf16", *["_Float16"] * is_cxx)
    return (ALL_PADDING, *["v4d"] * is_cxx) if "ms_abi" in convention.attribute else ()


def avoided_under_clangs_own(target: str, attribute: str) -> tuple[str, ...]:
    """Under a convention that only Clang has: the types that it lays out otherwise than GCC, or cannot pass."""
    avoided: tuple[str, ...] = (PACKED_NON_POD, *["__int128", "v2f", "v4s"] * (target == "i686"))
    # It moves a class into registers whatever its constructors, crashes on an empty struct, and loses parts of unions.
    if "regcall" in attribute and target in ("linux", "windows"):
        avoided += (NON_TRIVIAL, ALL_PADDING, GAPPED_UNIONS)
    # LLVM cannot realign a frame that has both such a call and a cleanup.
    if "preserve_none" in attribute and target == "windows":
        avoided += (NON_TRIVIAL,)
    # Its callee stores a whole integer over a struct that ends within it.
    if "swift" in attribute:
        avoided += (ODD_SIZES,)
    # LLVM cannot make these calls as Clang presents them.
    if "_ocl_" in attribute:
        avoided += ("__int128",)
    if "vectorcall" in attribute:
        avoided += ("long double", "__float128")
    if "swiftasync" in attribute and target != "aarch64":
        avoided += (*VECTORS, *WIDE_SCALARS)
    # Its va_arg looks for these where its calls do not put them, or its call of a variadic function crashes.
    if "ms_abi" in attribute:
        avoided += (*VECTORS, *WIDE_SCALARS, "_Float16", "__fp16", "__bf16")
    return avoided


def avoided_with_clang(target: str, convention: Convention, flags: list[str]) -> tuple[str, ...]:
    """The types that Clang does not pass as the platform does, or cannot pass even to a function of its own."""
    short_vectors = ("v2f", "v4s", "v4c")
    if convention in ONLY_WITH_CLANG[target]:
        return avoided_under_clangs_own(target, convention.attribute)
    if target == "i686":
        return (*avoided_on_i686(flags), *VECTORS, ALL_PADDING, PACKED_NON_POD, "__float128")
    if target == "aarch64":
        return (ALL_PADDING, PACKED_NON_POD, PADDED_UNIONS, "v4c")
    if "ms_abi" in convention.attribute:
        return (ALL_PADDING, PACKED_NON_POD, *short_vectors, "v4d", "_Float16", "long double", "__float128")
    if target == "linux" or "sysv_abi" in convention.attribute:
        may_have_avx = any(flag.startswith(("-mavx", "-march=")) for flag in flags)
        return (DISPUTED_RECORDS, "v4d", "_Float16", *[WIDE_UNIONS] * may_have_avx)
    return (*short_vectors, "v4d") if target == "windows" and convention.attribute else ("v4d",)


def conventions_for(target: str, is_for_gcc: bool) -> list[Convention]:
    return [Convention()] * 7 + CONVENTIONS[target] + (ONLY_WITH_GCC if is_for_gcc else ONLY_WITH_CLANG).get(target, [])


def write_signature(seed: int, target: str, is_cxx: bool, is_for_gcc: bool, flags: list[str]) -> Iterator[str]:
    chance = random.Random(seed)
    is_for_baseline = target == "linux" and "-O0" in flags and NO_BASELINE not in flags
    convention = Convention() if is_for_baseline else chance.choice(conventions_for(target, is_for_gcc))
    # Tenon refuses it with CodeView.
    if target == "win32" and "regcall" in convention.attribute and "-g0" not in flags:
        convention = Convention()
    if is_for_gcc:
        avoided = avoided_with_gcc(target, convention, is_cxx, flags)
    else:
        avoided = avoided_with_clang(target, convention, flags)
    maker = TypeMaker(chance, f"t{seed}", is_cxx, target, avoided + UNKNOWN_TO_BASELINE * is_for_baseline, is_for_gcc)
    result = Value.make("result", maker.any_type(), chance)
    named = [Value.make(f"a{index}", maker.any_type(), chance) for index in range(chance.choice((1, 2, 4, 6, 9, 14)))]
    if is_for_gcc and not is_cxx and ATOMICS not in maker.avoided and maker.one_in(8):
        named.insert(chance.randint(0, len(named)), Value.make("atomic", maker.atomic(), chance))
    unnamed = []
    if convention.variadic_prefix and maker.one_in(4):
        types = [each for each in (maker.any_type() for _ in range(chance.randint(2, 14))) if each.suits_ellipsis]
        if is_for_gcc:
            named, types = sound_for_gcc(named, types, convention)
        elif target == "aarch64" and "ms_abi" in convention.attribute:
            # Clang's call keeps two words together, and its va_arg does not expect that.
            types = [each for each in types if each in COMMON or len(each.leaves) > 16]
        unnamed = [Value.make(f"v{index}", each, chance) for index, each in enumerate([*types, INT])]
        named.append(Value.make("last", INT, chance))
    if target == "windows" and convention.attribute == "__vectorcall":
        named = sound_under_vectorcall(named, result.type)
    # Clang promises an aggregate the registers that the floats of a mixed struct have taken.
    if target == "i686" and "vectorcall" in convention.attribute and any(is_mixed(each.type) for each in named):
        named = [each for each in named if not is_vector_aggregate(each.type)]
    # Its caller passes an aggregate's address where its callee expects the bytes.
    if target in TARGETS_OF_32_BITS and "_ocl_" in convention.attribute:
        named = [each for each in named if len(each.type.leaves) == 1 and not each.type.is_record or each.type in SIMD]
    if target == "win32":
        named = sound_on_win32(named, convention, is_variadic=bool(unnamed))
        # Clang's callee does not store a wide _BitInt result, if it has arguments that are built in place.
        if not result.type.is_record and result.type.leaves[0].bits > 64:
            named = [each for each in named if each.type.is_trivial]
    yield from maker.definitions

    # Microsoft's symbols have no code for these.
    is_unnameable = target in MICROSOFT_TARGETS and any(name in convention.attribute for name in ("_all", "_ocl_"))
    parameters = ", ".join([*(value.declare() for value in named), *(["..."] if unnamed else [])])
    head = f"{result.type.spelling} {convention.attribute} {{}}callee{seed}({parameters})"
    # On Windows a method with `regparm` stays __thiscall, which has no register to give.
    is_method = is_cxx and maker.one_in(3) and not (target == "win32" and "regparm" in convention.attribute)
    if is_cxx and is_unnameable:
        is_method, head = False, f'extern "C" {head}'
    yield f"struct owner{seed} {{ int key = 7; {head.format('')}; }};" if is_method else head.format("") + ";"

    yield "#if HALF == 2\n" + head.format(f"owner{seed}::" if is_method else "") + " {"
    yield f"  EXPECT({seed}, key, 7)" if is_method else ""
    if unnamed:
        prefix = convention.variadic_prefix
        yield f"  {prefix}va_list list; {prefix}va_start(list, last);"
        yield from (f"  {value.declare()} = __builtin_va_arg(list, {value.type.spelling});" for value in unnamed)
    yield from (f"  {value.check(seed)}" for value in named + unnamed)
    yield f"  {result.fill()}\n  return result;\n}}\n#else\nstatic void caller{seed}(void) {{"
    yield from (f"  {value.fill()}" for value in named + unnamed)
    owner = f"owner{seed}()." if is_method else ""
    yield f"  {result.declare()} = {owner}callee{seed}({', '.join(value.name for value in named + unnamed)});"
    yield f"  {result.check(seed)}\n}}\n#endif"


def write_source(seeds: range, target: str, is_cxx: bool, is_for_gcc: bool, flags: list[str]) -> str:
    signatures = "\n".join(line for seed in seeds for line in write_signature(seed, target, is_cxx, is_for_gcc, flags))
    calls = " ".join(f"caller{seed}();" for seed in seeds)
    return f'{PRELUDE}{REPORTING}{signatures}\n#if HALF == 1\nint main(void) {{ {calls} puts("done"); }}\n#endif\n'


def cross(source: Path, caller: Compiler, callee: Compiler, flags: list[str]) -> list[str]:
    """The mismatches in the program whose halves these compilers build."""
    halves = [source.with_suffix(f".{compiler.name}{half}.o") for half, compiler in ((1, caller), (2, callee))]
    standard = "-std=c++17" if source.suffix == ".cpp" else "-std=gnu2x"
    for half, (compiler, output) in enumerate(zip((caller, callee), halves), start=1):
        shared = [flag for flag in flags if flag != NO_BASELINE or compiler.name == "Tenon"]
        own = [*shared, *COMPILER_FLAGS[compiler.name], standard, "-w", f"-DHALF={half}"]
        run([*compiler.driver_for(source), *own, "-c", source, "-o", output])
    program = source.with_suffix(".exe")
    linker = caller if caller.name == "Tenon" else callee
    run([*linker.driver_for(source), *halves, "-o", program])
    *lines, last = run([*caller.launcher, program]).decode(errors="replace").splitlines()
    if last != "done":
        raise Failure(f"{source.name} did not run to its end")
    return [f"{caller} calls {callee.name} in {source.name}: {line}" for line in lines]


def main() -> None:
    parser = make_batch_parser(__doc__, "signatures", count=5000, batch=100)
    parser.add_argument("--flag", action="append", default=[], help="for both compilers, as in --flag=-mavx")
    args = parse_with_peer(parser)
    variant, has_every_turn = " ".join(["gcc"] * args.gcc + args.flag), args.count >= 3 * args.batch
    for seeds, target, directory in batches(args, variant, has_o0=has_every_turn):
        turn = seeds.start // args.batch
        is_cxx, flags = turn % 2 == 1, [*(["-O0"], ["-O0", NO_BASELINE], ["-O2"])[turn % 3], *args.flag]
        if target == "i686":
            flags += I686_FLAGS[turn % len(I686_FLAGS)] if args.gcc else ["-msse2"]
        flags += ["-g0"] * (target == "win32" and NO_BASELINE in flags)
        source = directory / f"{target}{seeds.start}.{'cpp' if is_cxx else 'c'}"
        source.write_text(write_source(seeds, target, is_cxx, args.gcc, flags))
        tenon, peer = args.build.tenon(target), peer_of(args, target)
        if mismatches := cross(source, tenon, peer, flags) + cross(source, peer, tenon, flags):
            raise Failure(f"{len(mismatches)} scalars arrived changed\n" + "\n".join(mismatches[:200]))
    print(f"{args.count} signatures cross both ways with no mismatch")


if __name__ == "__main__":
    exit_with(main)
