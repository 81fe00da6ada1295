"""Reads which functions a GNU-format import library takes from which DLL."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ARCHIVE_MAGIC = b"!<arch>\n"
MEMBER_HEADER_SIZE = 60
COFF_HEADER_SIZE = 20
SECTION_HEADER_SIZE = 40
MACHINES = {0x8664, 0x14C}  # x86-64 and x86
# Each import refers to its DLL's descriptor, whose symbol is made from the DLL's name.
DESCRIPTOR = re.compile(rb"_head_\w*?lib(api_ms_win_crt_\w+)_a\0")


def archive_members(archive: bytes) -> Iterator[bytes]:
    offset = len(ARCHIVE_MAGIC)
    while offset < len(archive):
        size = int(archive[offset + 48:offset + 58])
        offset += MEMBER_HEADER_SIZE
        yield archive[offset:offset + size]
        offset += size + size % 2


def imported_name(member: bytes) -> str | None:
    """Return the name in an object's hint/name table entry, if it has one."""
    machine, sections = struct.unpack_from("<HH", member)
    if machine not in MACHINES:
        return None
    for index in range(sections):
        header = COFF_HEADER_SIZE + index * SECTION_HEADER_SIZE
        name, size, start = struct.unpack_from("<8s8xII", member, header)
        if name == b".idata$6" and size:
            return member[start + 2:start + size].split(b"\0")[0].decode()
    return None


def read_ucrt_exports(library: Path) -> dict[str, set[str]]:
    """Map each DLL of the Universal C Runtime to the names that it exports."""
    exports: dict[str, set[str]] = defaultdict(set)
    for member in archive_members(library.read_bytes()):
        name, descriptor = imported_name(member), DESCRIPTOR.search(member)
        if name and descriptor:
            exports[descriptor[1].decode().replace("_", "-") + ".dll"].add(name)
    return exports
