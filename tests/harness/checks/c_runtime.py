#!/usr/bin/env python3
"""Check that the headers of the C library for Windows describe the runtime that programs link.

- Each function that they declare links, for both processors and both runtimes.
- Each name that a program can import is one that Microsoft's DLLs export, and each public export is declared.
- Each prototype, constant and struct is what mingw-w64, which describes the same DLLs, makes it.

tests/lit/windows/c_library_facts.c asks the DLLs themselves about the facts on which the two disagree.
"""

import re
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from common import conda_forge
from common.command_line import exit_with, make_parser
from common.packages import clang_with_mingw
from common.toolchain import MICROSOFT_TARGETS, ROOT, Build, Failure, Word, run

INCLUDE = ROOT / "runtime/windows/include"
HEADERS = """
    assert.h complex.h conio.h crtdbg.h ctype.h direct.h errno.h excpt.h fcntl.h fenv.h float.h inttypes.h io.h
    limits.h locale.h malloc.h math.h mbctype.h mbstring.h memory.h process.h search.h setjmp.h share.h signal.h
    stddef.h stdint.h stdio.h stdlib.h string.h sys/locking.h sys/stat.h sys/timeb.h sys/types.h sys/utime.h time.h
    uchar.h wchar.h wctype.h
""".split()
ONLY_OURS = ["new.h", "threads.h"]
# The compiler implements these, or the program does.
NOT_LINKED = set("""
    _abnormal_termination _alloca _exception_code _exception_info _lrotl _lrotr _matherr _rotl _rotl64 _rotr _rotr64
    _setjmp
""".split())
# Exports that Microsoft documents for no program, or as withdrawn, or that only C++ declares.
INTERNAL = re.compile(
    r"_(?:[fl]?d(?:_int|exp|log|norm|poly|scale|sin|unscale)|except1|w?sopen_dispatch|_initialize_lconv_\w+"
    r"|getdllprocaddr|cgetw?s|getws|fpieee_flt|get_terminate|mbcasemap|wctype)|gets|(?:set_)?terminate"
)
# Where mingw-w64 describes its own library or the old msvcrt.dll.
MINGW_DIFFERS = re.compile(
    r"exec[lv]p?e?|F[EP]_[A-Z_]+|U?INT_FAST16_M..|_CRT_SECURE_CPP_OVERLOAD_SECURE_NAMES|_IOB_ENTRIES|_iobuf.sizeof"
)

Facts = dict[str, str]


@dataclass(frozen=True)
class Headers:
    """A compiler, with one set of headers."""

    compiler: list[Word]
    names: list[str]

    def compile(self, text: str, *flags: Word) -> str:
        source = "".join(f"#include <{name}>\n" for name in self.names) + text
        return run([*self.compiler, "-D_USE_MATH_DEFINES", "-w", "-xc", "-", *flags], stdin=source.encode()).decode()

    def macros(self) -> Facts:
        return dict(re.findall(r"(?m)^#define (\w+) (.*)", self.compile("", "-E", "-dM")))

    def functions(self) -> set[str]:
        return set(re.findall(r"(?m)^\|-FunctionDecl (?!.* implicit ).*? (\w+) '", self.dump("-ast-dump")))

    def dump(self, flag: str) -> str:
        return self.compile("", "-fsyntax-only", "-fno-color-diagnostics", "-Xclang", flag)

    def prototypes(self, names: Iterable[str]) -> Facts:
        """As the calling convention sees them."""
        code = self.compile("".join(f"void *address_{name} = {name};\n" for name in names), "-S", "-emit-llvm", "-o-")
        shapes = {}
        for result, symbol, parameters in re.findall(r"(?m)^de(?:clare|fine) .*?(\S+) (@[^(]+)\((.*)\)", code):
            kinds = [each.split()[0] for each in re.sub(r"\([^()]*\)", "", parameters).split(", ") if each]
            shapes[symbol] = f"{result}({', '.join(kinds)})"
        return {name: shapes[symbol] for name, symbol in re.findall(r"(?m)^@address_(\w+) = .* ptr (@[^,]+)", code)}

    def constants(self, names: Iterable[str]) -> Facts:
        text = "".join(f"__typeof__(({name}) + 0) of_{name} = {name};\n" for name in names)
        code = self.compile(text, "-S", "-emit-llvm", "-o-")
        return dict(re.findall(r"(?m)^@of_(\w+) = .*?global \S+ ([^,]+)", code))

    def layouts(self) -> Facts:
        facts: Facts = {}
        for record in self.dump("-fdump-record-layouts-complete").split("*** Dumping AST Record Layout")[1:]:
            if name := re.match(r"\s+0 \| struct (\w+)\n", record):
                members = re.findall(r"(?m)^ +(\d+) \|   \S.* (\w+)$", record)
                facts |= {f"{name[1]}.{member}": offset for offset, member in members}
                facts[f"{name[1]}.sizeof"] = re.findall(r"sizeof=(\d+)", record)[0]
        return facts


def ours(build: Build, target: str) -> Headers:
    return Headers([*build.tenon(target).cc], HEADERS + ONLY_OURS)


def mingws(target: str) -> Headers:
    return Headers([*clang_with_mingw(target), "-mlong-double-64"], HEADERS)


def imports_of_everything(build: Build, target: str, runtime: str) -> set[str]:
    names = sorted(ours(build, target).functions() - NOT_LINKED)
    text = f"void *all[] = {{{', '.join(names)}}};\nint main(int count, char **_) {{ return !all[count]; }}\n"
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "all.exe")
        ours(build, target).compile(text, f"-fms-runtime-lib={runtime}", "-o", program)
        return imports_of(program)


def imports_of(image: Path) -> set[str]:
    listing = run(["llvm-readobj-22", "--coff-imports", image]).decode()
    dlls = (re.findall(r"(?:Name|Symbol): (\S+)", part) for part in listing.split("Import {")[1:])
    return {f"{dll}:{name}" for dll, *names in dlls for name in names}


def exports_of(dlls: Iterable[Path]) -> set[str]:
    listings = {dll.name: run(["llvm-readobj-22", "--coff-exports", dll]).decode() for dll in dlls}
    return {f"{dll}:{name}" for dll, listing in listings.items() for name in re.findall(r"Name: (\S+)", listing)}


def importable(library: Path) -> set[str]:
    listing = run(["llvm-readobj-22", library]).decode()
    return {f"{dll}:{name}" for dll, name in re.findall(r"File: (\S+)\n(?:.+\n)+?Export name: (\S+)", listing)}


def faults_against_dlls(build: Build) -> Iterable[str]:
    dlls = conda_forge.DATA / "windows"
    public = exports_of(dll for dll in dlls.glob("api-ms-win-crt-*.dll") if "private" not in dll.name)
    exported = public | exports_of([*dlls.glob("api-ms-win-crt-private-*.dll"), *dlls.glob("vcruntime140*.dll")])
    libraries = build.directory / "lib/tenon/windows/lib"
    offered = set().union(*(importable(libraries / f"{name}.lib") for name in ("ucrt", "oldnames", "msvcrt", "libcmt")))
    yield from (f"{name} can be imported, and is not exported" for name in offered - exported)
    yield from (f"{name} is exported, and cannot be imported" for name in public - offered)
    names = {name.partition(":")[2] for name in public} - ours(build, "windows").functions()
    yield from (f"{name} is exported, and not declared" for name in names if not INTERNAL.fullmatch(name))


def faults_of_links(build: Build, target: str) -> Iterable[str]:
    if not any(name.startswith("vcruntime140.dll:") for name in imports_of_everything(build, target, "dll")):
        yield "/MD does not use vcruntime140.dll"
    for name in imports_of_everything(build, target, "static"):
        if not re.match(r"(?i)api-ms-win-crt-|(kernel32|ntdll)\.dll", name):
            yield f"/MT imports {name}, which Windows does not ship"


def faults_against_mingw(build: Build, target: str) -> Iterable[str]:
    both = Headers([*build.clang(target).cc], HEADERS), mingws(target)
    our_macros, their_macros = (headers.macros() for headers in both)
    functions = sorted(both[0].functions() & both[1].functions() - NOT_LINKED - set(their_macros))
    written = set(re.findall(r"#define (\w+)", "".join(path.read_text() for path in INCLUDE.rglob("*.h"))))

    def is_constant(name: str) -> bool:
        words = re.findall(r'(?<![\w."])[A-Za-z_]\w*', our_macros[name])
        return bool(our_macros[name]) and '"' not in our_macros[name] and all(
            word in our_macros and word != name and is_constant(word) for word in words
        )

    constants = [name for name in sorted(written & set(our_macros)) if their_macros.get(name) and is_constant(name)]
    questions: list[Callable[[Headers], Facts]] = [
        lambda headers: headers.prototypes(functions), lambda headers: headers.constants(constants), Headers.layouts
    ]  # fmt: skip
    for kind, ask, least in zip(("prototypes", "constants", "offsets"), questions, (1000, 400, 150)):
        here, there = (ask(headers) for headers in both)
        shared = sorted(set(here) & set(there))
        print(f"{target}: {len(shared)} {kind} compared")
        if len(shared) < least:
            yield f"only {len(shared)} {kind} were compared"
        for name in shared:
            if here[name] != there[name] and not MINGW_DIFFERS.fullmatch(name):
                yield f"{name} is {here[name]}, and {there[name]} in mingw-w64"


def main() -> None:
    build = make_parser(__doc__).parse_args().build
    faults = [
        f"{target}: {fault}"
        for target in MICROSOFT_TARGETS
        for check in (faults_of_links, faults_against_mingw)
        for fault in check(build, target)
    ]
    if not conda_forge.leaves_out("the comparison with Microsoft's DLLs"):
        faults += sorted(faults_against_dlls(build))
    if faults:
        raise Failure("the headers and the runtime disagree:\n" + "\n".join(faults))


if __name__ == "__main__":
    exit_with(main)
