"""Makes the header map that finds <Windows.h> or <WinSock2.h>, as a Windows file system would.

Clang looks a header map's keys up without regard to case, and maps the file rather than parsing it.
"""

import struct
from pathlib import Path

HEADER = struct.Struct("<4sHHIIII")
BUCKET = struct.Struct("<III")
FORWARDERS = "tenon-forwarders"


def encode(entries: dict[str, str]) -> bytes:
    capacity = 1 << (2 * len(entries)).bit_length()
    buckets = [(0, 0, 0)] * capacity
    # Offset 0 marks an empty bucket. A value is a prefix and a suffix; every suffix here is "".
    strings = bytearray(b"\0")
    for key, value in entries.items():
        index = sum(13 * byte for byte in key.encode()) % capacity
        while buckets[index][0]:
            index = (index + 1) % capacity
        key_offset = len(strings)
        strings += key.encode() + b"\0"
        buckets[index] = (key_offset, len(strings), 0)
        strings += value.encode() + b"\0"
    start = HEADER.size + capacity * BUCKET.size
    longest = max(len(value) for value in entries.values())
    header = HEADER.pack(b"pamh", 1, 0, start, len(entries), capacity, longest)
    return header + b"".join(BUCKET.pack(*bucket) for bucket in buckets) + strings


def headers_in(directory: Path) -> list[str]:
    return sorted(str(path.relative_to(directory)) for path in directory.rglob("*.h"))


def write_header_map(sysroot: Path) -> None:
    """Clang looks for a relative name in the directories after the map, and any-case is the last."""
    entries = {name.lower(): f"../sdk/{name}" for name in headers_in(sysroot / "sdk")}
    # The C library's headers use #include_next and libc++ wraps them, so the ordinary search must find them again.
    for name in headers_in(sysroot / "include"):
        forwarder = sysroot / "any-case" / FORWARDERS / name
        forwarder.parent.mkdir(parents=True, exist_ok=True)
        forwarder.write_text(f"#include <{name}>\n")
        entries[name.lower()] = f"{FORWARDERS}/{name}"
    (sysroot / "any-case.hmap").write_bytes(encode(entries))
