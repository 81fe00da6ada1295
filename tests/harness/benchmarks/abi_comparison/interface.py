"""What a library's headers offer to programs, according to Clang's syntax tree and GCC's objects."""

import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from abi_comparison.names import demangled, plain_name
from abi_comparison.tools import Alarm, Side
from common.toolchain import run

Node = dict[str, Any]

RECORDS = {"RecordDecl", "CXXRecordDecl", "ClassTemplateSpecializationDecl", "ClassTemplatePartialSpecializationDecl"}
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl"}


@dataclass
class Linkable:
    """A function or variable."""

    name: str
    is_private: bool
    is_virtual: bool
    has_body: bool = False


def json_values(text: str) -> Iterator[Node]:
    decoder, position = json.JSONDecoder(), 0
    while (position := text.find("{", position)) >= 0:
        value, position = decoder.raw_decode(text, position)
        yield value


def is_virtual(function: Node) -> bool:
    marks = {child.get("kind") for child in function.get("inner", [])} & {"OverrideAttr", "FinalAttr"}
    return bool(function.get("virtual") or marks)


class Interface:
    def __init__(self, side: Side, namespace: str) -> None:
        #: Of everything but the records that are only declared.
        self.names: set[str] = set()
        self.function_names: set[str] = set()
        #: Of fields and enumerators.
        self.member_names: set[str] = set()
        #: Functions whose symbols depend on template arguments.
        self.template_names: set[str] = set()
        self.by_symbol: dict[str, Linkable] = {}
        source = "".join(f'#include "{header}"\n' for header in sorted(side.headers.rglob("*.h"))).encode()
        flags = ["-w", f"-I{side.include_path}", "-x", side.language, "-"]
        dump = ["-Xclang", "-ast-dump=json", *(["-Xclang", f"-ast-dump-filter={namespace}"] if namespace else [])]
        for node in json_values(run(["clang-22", "-fsyntax-only", *dump, *flags], stdin=source).decode()):
            self.read(node, scope="", is_private=False)
        self.by_symbol = dict(zip(demangled(list(self.by_symbol)), self.by_symbol.values()))
        self.names.update(re.findall(r"#define (\w+)", run(["gcc", "-E", "-dM", *flags], stdin=source).decode()))
        with tempfile.TemporaryDirectory() as scratch:
            kept = Path(scratch, "kept.o")
            run(["gcc", "-c", "-fkeep-inline-functions", *flags, "-o", kept], stdin=source)
            #: What the headers' inline functions need from a library.
            self.needed = set(demangled(run(["nm", "--undefined-only", "--just-symbols", kept]).decode().split()))

    def read(self, node: Node, scope: str, is_private: bool) -> None:
        kind, name = node.get("kind"), scope + node.get("name", "")
        if kind not in RECORDS or node.get("completeDefinition"):
            self.names.add(name)
        if kind in ("FieldDecl", "EnumConstantDecl"):
            self.member_names.add(name)
        if "name" in node and (kind in FUNCTIONS or kind == "VarDecl"):
            self.read_linkable(node, plain_name(name), is_private)
            return
        if "name" in node and (kind in RECORDS or kind in ("NamespaceDecl", "EnumDecl")):
            scope = f"{name}::"
        if kind in RECORDS:
            is_private = node.get("tagUsed") == "class"
        for child in node.get("inner", []):
            if child.get("kind") == "AccessSpecDecl":
                is_private = child["access"] == "private"
            else:
                self.read(child, scope, is_private and child.get("kind") != "FriendDecl")

    def read_linkable(self, node: Node, name: str, is_private: bool) -> None:
        self.names.add(name)
        self.function_names.add(name)
        if "mangledName" not in node:
            self.template_names.add(name)
            return
        linkable = self.by_symbol.setdefault(node["mangledName"], Linkable(name, is_private, is_virtual(node)))
        has_block = any(child.get("kind") == "CompoundStmt" for child in node.get("inner", []))
        linkable.has_body |= has_block or "explicitlyDefaulted" in node or bool(node.get("isImplicit"))

    def declares(self, alarm: Alarm) -> bool:
        name = plain_name(alarm.name)
        if alarm.symbol is None or name not in self.function_names:  # Such as a type, or its virtual table.
            return name in self.names or alarm.symbol in self.needed
        return alarm.symbol in self.by_symbol or name in self.template_names

    def why_unneeded(self, alarm: Alarm) -> str | None:
        """Why no program needs this declared function from the library. Without a symbol, all overloads count."""
        name = plain_name(alarm.name)
        overloads = [symbol for symbol, linkable in self.by_symbol.items() if linkable.name == name]
        reasons = [self.why_symbol_is_unneeded(symbol) for symbol in ([alarm.symbol] if alarm.symbol else overloads)]
        return reasons[0] if reasons and all(reasons) else None

    def why_symbol_is_unneeded(self, symbol: str) -> str | None:
        linkable = self.by_symbol.get(symbol)
        if not linkable or linkable.is_virtual or symbol in self.needed:
            return None
        if linkable.has_body:
            return "inline, so programs have their own copy"
        return "private, and no inline function refers to it" if linkable.is_private else None
