"""Clang's installed tables of builtins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from common.screening import llvm_include_directory
from common.toolchain import Failure

ROW = re.compile(r"StrOffsets\{\d+ /\* (.*?) \*/" + r", \d+(?: /\* (.*?) \*/)?" * 3 + r"\}, HeaderDesc::(\w+), (.*?)\}")
MACRO_ROW = re.compile(r'^(\w*BUILTIN)\((\w+) *, *"(.*?)", *"(.*?)"(.*)\)', re.MULTILINE)
TYPE = re.compile(r"([ILSUWNZO]*)(?:([VE])(\d+)([LSUWNZO]*))?(X?)(SJ|.)([*&CDR\d]*)")
BASE_TYPES = {
    "v": "void", "b": "_Bool", "c": "char", "s": "short", "i": "int", "h": "__fp16", "x": "_Float16", "y": "__bf16",
    "f": "float", "d": "double", "z": "__SIZE_TYPE__", "w": "__WCHAR_TYPE__", "Y": "__PTRDIFF_TYPE__", "p": "int",
    "a": "__builtin_va_list", "A": "__builtin_va_list",
}  # fmt: skip


@dataclass(frozen=True)
class BuiltinParameter:
    #: In C, without `suffix`.
    type: str
    #: Has `*` for a pointer and `&` for a reference.
    suffix: str
    is_constant: bool


def spell_type(size: str, base: str, is_complex: bool) -> str:
    if size == "LL" and base == "d":
        return "__float128"
    name = "__int128" if "LLL" in size else BASE_TYPES.get(base, "void *")
    longs = 0 if "LLL" in size else 2 if re.search("[WO]", size) else size.count("L")
    return f"{'_Complex ' * is_complex}{'unsigned ' * ('U' in size)}{'long ' * longs}{name}"


@dataclass(frozen=True)
class Builtin:
    name: str
    signature: str
    attributes: str
    features: str
    languages: str

    def parameters(self) -> Iterator[BuiltinParameter]:
        for size, vector, count, element_size, is_complex, base, suffix in TYPE.findall(self.signature)[1:]:
            kind = spell_type(size + element_size, base, bool(is_complex))
            if vector:
                kind += f" __attribute__((vector_size({count} * sizeof({kind}))))"
            if base != ".":
                yield BuiltinParameter(kind, suffix, "I" in size)


def builtins_in(table: str, prefix: str = "") -> list[Builtin]:
    """A table is generated (.inc), and then may leave out `prefix`, or is a list of macros (.def)."""
    text = (llvm_include_directory() / "clang/Basic" / table).read_text()
    if table.endswith(".def"):
        expected = len(re.findall(r"^\w*BUILTIN\(", text, re.MULTILINE))
        builtins = [
            Builtin(name, signature, attributes, "".join(re.findall('"(.*?)"', rest)[-1:]),
                    "".join(re.findall(r"\w+_LANGUAGES", rest)) or "ALL_LANGUAGES")
            for _, name, signature, attributes, rest in MACRO_ROW.findall(text)
        ]  # fmt: skip
    else:
        expected = text.count("StrOffsets{")
        builtins = [
            Builtin(name if name.startswith("_") else prefix + name, signature, attributes, features, languages)
            for name, signature, attributes, features, _, languages in ROW.findall(text)
        ]
    if not builtins or len(builtins) != expected:
        raise Failure(f"only {len(builtins)} rows of {table} could be read")
    return builtins
