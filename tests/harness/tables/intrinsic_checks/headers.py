"""Finds every function and macro of Clang's intrinsic headers, with what it takes to call it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from common.toolchain import Failure, run

from intrinsic_checks.architecture import Architecture

PARENTHESES = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
ATTRIBUTE = re.compile(rf"__(?:attribute__|declspec) *{PARENTHESES}")
TARGET = re.compile(r'target_*\("([^"]*)"\)')
PROTOTYPE = re.compile(r"(\w+)\s*\(([^()]*)\)\s*$")
#: Headers of Clang's that declare no intrinsic.
STANDARD_HEADER = re.compile(r"(__)?(std|limits|float|inttypes|vadefs)")


@dataclass(frozen=True)
class Parameter:
    name: str
    #: A type of C, `#` for a constant, or `=` and a fixed argument.
    type: str


@dataclass(frozen=True)
class Intrinsic:
    name: str
    parameters: tuple[Parameter, ...]
    features: frozenset[str]


def own_text(preprocessed: str, include: Path) -> str:
    """The part of a preprocessed file that came from the intrinsic headers."""
    pieces = re.split(r'^# \d+ "(.*)".*\n', preprocessed, flags=re.MULTILINE)
    return "".join(
        text
        for file, text in zip(pieces[1::2], pieces[2::2])
        if Path(file).parent.resolve() == include.resolve() and not STANDARD_HEADER.match(Path(file).name)
    )


def parameter_of(declaration: str) -> Parameter:
    name = re.findall(r"(\w+)\s*(?:\[.*)?$", declaration)[0]
    kind = "void *" if re.search(r"[*\[]", declaration) else declaration.rpartition(name)[0]
    return Parameter(name, " ".join(kind.split()))


def functions_in(text: str) -> Iterator[Intrinsic]:
    """Whatever has a parenthesis before its outermost brace is a function."""
    code = re.sub(r'^\s*#.*|"[^"\n]*[{};][^"\n]*"', "", text, flags=re.MULTILINE)
    depth = start = 0
    for mark in re.finditer(r"[{};]", code):
        if depth == 0 and mark[0] == "{":
            head = code[start:mark.start()]
            if (bare := ATTRIBUTE.sub(" ", head).strip()).endswith(")"):
                if not (prototype := PROTOTYPE.search(bare)):
                    raise Failure(f"cannot read this function: {head}")
                listed = [each for each in prototype[2].split(",") if each.strip() not in ("", "void")]
                features = frozenset(each.strip() for found in TARGET.findall(head) for each in found.split(","))
                yield Intrinsic(prototype[1], tuple(map(parameter_of, listed)), features)
        depth += {"{": 1, "}": -1, ";": 0}[mark[0]]
        start = mark.end() if depth == 0 else start


def macros_in(text: str) -> dict[str, list[str]]:
    """The names of each one's parameters."""
    macros: dict[str, list[str]] = {}
    for directive, name, listed in re.findall(r"^#(define|undef) (\w+)(\(.*?\))?", text, re.MULTILINE):
        if directive == "undef":
            macros.pop(name, None)
        elif listed:
            macros[name] = re.findall(r"\w+", listed)
    return macros


def enclosing_call(before: str) -> tuple[str, int]:
    """The function whose argument list is open at the end of this text, and the argument's position."""
    depth = position = 0
    for name, mark in reversed(re.findall(r"(\w*) ?([(){},])", before)):
        if mark in ")}":
            depth += 1
        elif mark == ",":
            position += depth == 0
        elif depth:
            depth -= 1
        elif name and name != "__builtin_bit_cast":
            return name, position
        else:
            position = 0
    return "", 0


def type_of_use(before: str, callees: Mapping[str, Intrinsic]) -> str | None:
    """A macro's argument is a constant if its callee says so, and else has the first type that it is given."""
    name, position = enclosing_call(before)
    parameters = callees[name].parameters if name in callees else ()
    passed_as = parameters[position].type if position < len(parameters) else None
    if passed_as == "#" or (name == "__builtin_shufflevector" and position >= 2):
        return "#"
    given = re.search(r"(?<!\w)\(([\w ]+\**)\)[( ]*$|[{;] *([\w ]+?) \w+ = $", before)
    kind = (given[1] or given[2]) if given else passed_as
    return "void *" if kind and kind.endswith("*") else kind


def macro_of(name: str, parameters: Sequence[str], expansion: str, callees: Mapping[str, Intrinsic]) -> Intrinsic:
    types = []
    for index, parameter in enumerate(parameters):
        uses = [type_of_use(expansion[:use.start()], callees) for use in re.finditer(f"@{index}@", expansion)]
        types.append(Parameter(parameter, "#" if "#" in uses else next(filter(None, uses), "" if uses else "int")))
    called = [callees[word].features for word in re.findall(r"\w+", expansion) if word in callees]
    return Intrinsic(name, tuple(types), frozenset().union(*called))


def builtins_of(architecture: Architecture) -> Iterator[Intrinsic]:
    for builtin in architecture.builtins():
        types = ["#" if each.is_constant else "void *" if each.suffix else each.type for each in builtin.parameters()]
        first_choice = re.findall(r"[\w.-]+", builtin.features.partition("|")[0])
        yield Intrinsic(builtin.name, tuple(Parameter("", kind) for kind in types), frozenset(first_choice) - {"64bit"})


def completed(intrinsic: Intrinsic, architecture: Architecture) -> Intrinsic:
    parameters, features = intrinsic.parameters, intrinsic.features
    for pattern, types in architecture.spelled.items():
        if re.fullmatch(pattern, intrinsic.name):
            parameters = tuple(Parameter("", kind) for kind in types)
    for pattern, feature in architecture.unstated_features.items():
        if re.fullmatch(pattern, intrinsic.name):
            features |= set(feature.split(","))
    return Intrinsic(intrinsic.name, parameters, features)


def includes_of(architecture: Architecture) -> str:
    return "".join(f"#include <{header}>\n" for header in architecture.headers)


def intrinsics_of(architecture: Architecture, clang: Sequence[str]) -> list[Intrinsic]:
    def preprocessed(lines: str, flag: str) -> str:
        return run([*clang, "-E", flag, "-x", "c", "-"], stdin=(includes_of(architecture) + lines).encode()).decode()

    include = Path(run([*clang, "-print-resource-dir"]).decode().strip()) / "include"
    text = own_text(preprocessed("", "-dD"), include)
    functions, macros = list(functions_in(text)), macros_in(text)
    if not functions or not macros:
        raise Failure(f"no intrinsics were found in {include}")
    callees = {each.name: each for each in (*builtins_of(architecture), *functions)}
    wanted = {name: listed for name, listed in macros.items() if not re.fullmatch(architecture.helpers, name)}
    uses = "".join(
        f"@@ {name}({', '.join(f'@{index}@' for index in range(len(listed)))})\n" for name, listed in wanted.items()
    )
    expansions = preprocessed(uses, "-P").split("@@ ")[1:]
    found = [macro_of(name, wanted[name], text, callees) for name, text in zip(wanted, expansions, strict=True)]
    return [completed(each, architecture) for each in (*functions, *found)]
