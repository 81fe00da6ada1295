"""Gives each COM interface and class of mingw-w64's headers the identifier that __uuidof reads.

Those headers have it as an attribute only where an IDL compiler wrote them. Elsewhere it is a list of numbers in a
macro, or just an object in a library.
"""

import re
import subprocess
import uuid
from collections.abc import Iterable
from pathlib import Path

NUMBERS = r"((?:\s*,\s*(?:0[xX][0-9a-fA-F]+|\d+)[lL]?){11})\s*\)"
TEMPLATE_ID = re.compile(rf"__CRT_UUID_DECL\s*\(\s*(\w+){NUMBERS};?")
OBJECT_ID = re.compile(rf"(?:DEFINE|EXTERN)_GUID\s*\(\s*(?:IID|DIID|CLSID)_(\w+){NUMBERS}")
# In a dump of an object: a symbol's section and offset, and a section's name and bytes.
SYMBOL = re.compile(r"\(sec +(\d+)\).* 0x([0-9a-f]+) (\S+)")
SECTION = re.compile(r"Contents of section (\S+):\n((?: .*\n)+)")
BYTES = re.compile(r"(?m)^ \w+ (.{35})")
# The start of an interface's definition, or a class's only declaration, with no identifier before it.
DEFINITION = re.compile(
    r"\n[ \t]*(?:DECLARE_INTERFACE_?\s*\(\s*(\w+)|(?:struct|interface)(?: DECLSPEC_NOVTABLE)? +(\w+)\s*: *public"
    r"|class (\w+);)"
)
FIELD_WIDTHS = (4, 2, 2, *[1] * 8)


def from_numbers(numbers: str) -> uuid.UUID:
    values = (int(word.strip().rstrip("lL"), 16 if "x" in word.lower() else 10) for word in numbers.split(",")[1:])
    return uuid.UUID(bytes=b"".join(value.to_bytes(width, "big") for value, width in zip(values, FIELD_WIDTHS)))


def ids_in_object(dump: str) -> dict[str, uuid.UUID]:
    contents = {name: bytes.fromhex("".join(BYTES.findall(rows))) for name, rows in SECTION.findall(dump)}
    symbols = SYMBOL.findall(dump)
    sections = {number: contents[name] for number, _, name in symbols if name in contents}
    return {
        name.partition("_")[2]: uuid.UUID(bytes_le=sections[number][int(offset, 16):][:16])
        for number, offset, name in symbols
        if name.startswith(("IID_", "DIID_", "CLSID_")) and number in sections
    }  # fmt: skip


def ids_in_libraries(objdump: Path, libraries: Iterable[Path]) -> dict[str, uuid.UUID]:
    dump = subprocess.check_output([objdump, "--syms", "--full-contents", *libraries], text=True)
    return {name: id for member in dump.split("file format") for name, id in ids_in_object(member).items()}


def ids_in_header(text: str) -> dict[str, uuid.UUID]:
    return {name: from_numbers(numbers) for form in (OBJECT_ID, TEMPLATE_ID) for name, numbers in form.findall(text)}


def with_ids(text: str, ids: dict[str, uuid.UUID]) -> str:
    def identify(definition: re.Match[str]) -> str:
        name = definition[1] or definition[2] or definition[3]
        if name not in ids:
            return definition[0]
        key = "class" if definition[3] else "struct"
        return f'\n__TENON_IDENTIFY({key}, {name}, "{ids[name]}"){definition[0][1:]}'

    return DEFINITION.sub(identify, TEMPLATE_ID.sub("", text))
