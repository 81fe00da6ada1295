"""C++ names as abidiff, Tenon and the demangler spell them, brought to forms that can be compared."""

import re
from collections.abc import Sequence

from common.toolchain import run

OPERATOR = re.compile(r"\boperator\b\s*(\(\)|[^(]+?)(?=\s*(<\w[^(]*>)?(\(|$))")


def demangled(symbols: Sequence[str]) -> list[str]:
    """The variants of a constructor or destructor come out alike."""
    return run(["c++filt"], stdin="".join(f"{symbol}\n" for symbol in symbols).encode()).decode().splitlines()


def without_template_arguments(name: str) -> str:
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    return name


def plain_name(declaration: str) -> str:
    """The qualified name alone: `a::B::f` from `method int a::B<char>::f(int) const`."""
    declaration = re.sub(r"\[abi:\w+\]", "", declaration)
    operator = OPERATOR.search(declaration)
    start = declaration[: operator.start()] + "operator" if operator else declaration
    name = without_template_arguments(start).partition("(")[0].split()[-1].lstrip("*&")
    return name + (operator[1].replace(" ", "") if operator else "")


def type_key(name: str) -> tuple[str, ...]:
    """The same for `A<char const*, 10ul>` and `A<const char *, 10>`, and another for other arguments."""
    arguments = re.sub(r"\b(\d+)[uUlL]+\b", r"\1", name.partition("<")[2])
    return (plain_name(name), *sorted(re.findall(r"\w+|[*&]", arguments)))


def scope_of(name: str) -> str:
    """The class of a member, or nothing if the name does not end in a plain identifier."""
    member = re.fullmatch(r"(.*)::\w+", name)
    return member[1] if member else ""
