#!/usr/bin/env python3
"""Check that the layers are one-way, in their includes and in their symbols, and so are the folders in each.

It also checks that no part of Clang's code generator is linked into tenon.
"""

import json
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from common.command_line import exit_with, make_parser
from common.toolchain import ROOT, Build, Failure, run

# The files that lie directly in a folder which has subfolders too.
LOOSE = "."
LIBRARIES = ("llvm", "clang", "lld")


@dataclass(frozen=True)
class Order:
    """The children of a folder, lowest tier first, with spaces between those of one tier.

    A file may include what is in its own child or in a lower tier, and nothing else of the folder. The same goes for
    the symbols that it uses. The exception is what `recursion` declares, a header that all the folder may use.
    """

    tiers: Sequence[str]
    recursion: str | None = None

    def ranks(self) -> dict[str, int]:
        return {child: rank for rank, tier in enumerate(self.tiers) for child in tier.split()}


@dataclass(frozen=True)
class Rules:
    """`orders` has each folder with subfolders."""

    may_use: Mapping[str, set[str]]
    orders: Mapping[str, Order]


RULES = Rules(
    # What each layer may use, besides itself, `base` and the standard library: a whole part, or one header of it.
    may_use={
        "base": set(),
        "abi": set(),
        "emit": {"abi", "llvm"},
        "compare": {"abi", "llvm"},
        "numeric": {"llvm"},
        "backend": {"numeric", "llvm"},
        "lower": {"abi", "emit", "compare/description.h", "llvm", "clang"},
        "xref": {"llvm", "clang"},
        "tool": {"abi", "emit", "compare", "backend", "lower", "xref", "numeric/finding_text.h", *LIBRARIES},
    },
    orders={
        "abi": Order(["model", "layout callconv", "source", "mangle", "api"]),
        "emit": Order(["core", "cxx", "itanium microsoft objc", "api"]),
        "emit/core": Order(["module", "faults", "function", "patterns call"]),
        "backend": Order(["baseline", LOOSE]),
        "backend/baseline": Order(["object", "x86 unit", "frame unwind dwarf", "select", LOOSE]),
        "lower": Order(
            [
                "syntax",
                "context",
                "repair",
                "types",
                "hooks symbols",
                "constant",
                "debug",
                "body",
                "unit",
                "describe",
                LOOSE,
            ]
        ),
        "lower/body": Order(
            [LOOSE, "frame callbacks", "access", "core", "features", "dispatch"], recursion="recursion.h"
        ),
        "lower/body/core": Order(["call statics", "expr decl", "stmt function", "lifetime"]),
        "lower/body/features": Order(["outline", "asm exception seh coroutine blocks objc", "builtin"]),
        "lower/body/features/builtin": Order(["table", "generic atomic x86 aarch64", LOOSE]),
        "xref": Order(["store", "record"]),
        "tool": Order(
            [
                "heap hooks support",
                "command page",
                "cache numeric objc windows",
                "parse run",
                "abi toolset",
                "xref",
                "compile",
                "driver",
                LOOSE,
            ]
        ),
    },
)
# What is left of these is about names, linkage, debug formats and the description of types.
MOST_ABI_TESTS_IN_LOWER = 15
ABI_TEST = re.compile(r"(?:\.|->)(?:isMicrosoft|isItanium\w*)\(\)")
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^">]+)', re.MULTILINE)
LAYER_OBJECT = re.compile(r"src/CMakeFiles/tenon-\w+\.dir/.*\.o")
NAMESPACE = re.compile(r"\b(?:tenon::)?(" + "|".join(sorted({*RULES.may_use, *LIBRARIES} - {"base"})) + ")::")


def children_of(folder: Path) -> set[str]:
    return {child.name if child.is_dir() else LOOSE for child in folder.iterdir()}


def table_faults(sources: Path, folder: str, rules: Rules) -> Iterator[str]:
    """The table must say of each folder just what the tree holds."""
    children = children_of(sources / folder)
    if folder not in rules.orders:
        if children - {LOOSE}:
            yield f"src/{folder} has subfolders, and no order for them"
        return
    order = rules.orders[folder]
    listed = " ".join(order.tiers).split()
    for child in sorted({*children, *listed}):
        name = f"the loose files of src/{folder}" if child == LOOSE else f"src/{folder}/{child}"
        if child not in children:
            yield f"the order lists what does not exist: {name}"
        elif listed.count(child) != 1:
            yield f"the order needs one place for {name}"
    if order.recursion and not (sources / folder / order.recursion).is_file():
        yield f"the order lists what does not exist: src/{folder}/{order.recursion}"
    for child in sorted(children - {LOOSE}):
        yield from table_faults(sources, f"{folder}/{child}", rules)


def goes_against_order(source: PurePosixPath, header: PurePosixPath, rules: Rules) -> bool:
    """Two files of one layer are compared in the folder where their paths part."""
    folder = next(parent for parent in source.parents if parent in header.parents)
    for outer in reversed([folder, *folder.parents][:-1]):
        order = rules.orders.get(str(outer))
        if order is None or (order.recursion and header == outer / order.recursion):
            return False
    assert order is not None
    includer, included = (
        LOOSE if path.parent == folder else path.relative_to(folder).parts[0] for path in (source, header)
    )
    ranks = order.ranks()
    # A child without a place is the table's fault.
    return includer != included and {includer, included} <= set(ranks) and ranks[included] >= ranks[includer]


def include_faults(sources: Path, layer: str, rules: Rules) -> Iterator[str]:
    allowed = rules.may_use[layer] | {"base"}
    for path in sorted(path for path in (sources / layer).rglob("*") if path.is_file()):
        source = PurePosixPath(path.relative_to(sources))
        for quote, header in INCLUDE.findall(path.read_text()):
            # The standard library's <compare> is in no folder. llvm-c and clang-c are the C interfaces.
            part = header.split("/")[0].removesuffix("-c") if "/" in header else ""
            if ".." in header.split("/") or (quote == '"' and (path.parent / header).is_file()):
                yield f"src/{source} includes {header}, which is no path from src"
            elif part == layer:
                if goes_against_order(source, PurePosixPath(header), rules):
                    yield f"src/{source} includes {header}, which is not in a lower tier"
            elif header.startswith("clang/CodeGen/") or (
                part in (*rules.may_use, *LIBRARIES) and not {part, header} & allowed
            ):
                yield f"src/{source} includes {header}, which its layer may not use"


def abi_test_faults(folder: Path, most: int) -> Iterator[str]:
    places = [path.name for path in sorted(folder.rglob("*.*")) for _ in ABI_TEST.finditer(path.read_text())]
    if len(places) > most:
        yield f"{folder.name} asks which C++ ABI is in use {len(places)} times, not {most}: {' '.join(places)}"


def source_faults(sources: Path, rules: Rules) -> Iterator[str]:
    for name in sorted(children_of(sources) - {LOOSE, *rules.may_use}):
        yield f"src/{name} is not a known layer"
    for folder in rules.orders:
        if not (sources / folder).is_dir():
            yield f"the order lists what does not exist: src/{folder}"
    for layer in rules.may_use:
        yield from table_faults(sources, layer, rules)
        yield from include_faults(sources, layer, rules)


def symbols(binary: Path, *flags: str) -> list[str]:
    return run(["nm", "--demangle", "--format=just-symbols", *flags, binary]).decode().splitlines()


def symbol_faults(layer: str, build: Build) -> Iterator[str]:
    library = build.directory / f"lib/libtenon-{layer}.a"
    for symbol in symbols(library, "--undefined-only"):
        if set(NAMESPACE.findall(symbol)) - RULES.may_use[layer] - {layer}:
            yield f"{library.name} needs {symbol}"


@dataclass(frozen=True)
class Compiled:
    """An object file. Those of a unity build have several sources, which are all of one folder."""

    source: PurePosixPath
    defines: Sequence[str]
    uses: Sequence[str]


def compiled_files(build: Build) -> Iterator[Compiled]:
    for entry in json.loads((build.directory / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words[words.index("-o") + 1]
        if not LAYER_OBJECT.fullmatch(output):
            continue
        source, path = Path(entry["file"]), Path(entry["directory"], output)
        if source.parent.name == "Unity":
            source = Path(INCLUDE.findall(source.read_text())[0][1])
        defined = symbols(path, "--defined-only", "--extern-only", "--no-weak")
        yield Compiled(PurePosixPath(source.relative_to(ROOT / "src")), defined, symbols(path, "--undefined-only"))


def link_faults(sources: Path, files: Sequence[Compiled], rules: Rules) -> Iterator[str]:
    """Includes do not show a function that a low header declares, and a high folder defines."""
    homes = {symbol: file.source for file in files for symbol in file.defines}
    for folder, order in rules.orders.items():
        if order.recursion:
            header = PurePosixPath(folder, order.recursion)
            declared = set(re.findall(r"(\w+)\(", (sources / header).read_text()))
            homes |= {symbol: header for symbol in homes if symbol.split("(")[0].split("::")[-1] in declared}
    for file in files:
        for symbol in file.uses:
            home = homes.get(symbol)
            if home and home.parts[0] == file.source.parts[0] and goes_against_order(file.source, home, rules):
                yield f"src/{file.source.parent} uses {symbol}, which src/{home.parent} defines in no lower tier"


def code_generator_faults(build: Build) -> Iterator[str]:
    names = symbols(build.program)
    if not any(name.startswith("clang::Sema::") for name in names):
        yield "tenon is stripped, so its symbols cannot be checked"
    yield from (f"tenon contains {name}" for name in names if "clang::CodeGen::" in name)
    if b"libclang" in run(["readelf", "--dynamic", build.program]):
        yield "tenon loads Clang's shared library, which contains its code generator"


def main() -> None:
    build = make_parser(__doc__).parse_args().build
    faults = list(source_faults(ROOT / "src", RULES))
    for layer in RULES.may_use:
        if layer != "base":  # It has only headers.
            faults += symbol_faults(layer, build)
    faults += link_faults(ROOT / "src", list(compiled_files(build)), RULES)
    faults += abi_test_faults(ROOT / "src/lower", MOST_ABI_TESTS_IN_LOWER)
    faults += code_generator_faults(build)
    if faults:
        raise Failure("\n".join(["the layers are broken:", *faults]))


if __name__ == "__main__":
    exit_with(main)
