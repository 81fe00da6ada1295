"""Use a C++ library, or check its symbols, from nothing but the output of `tenon abi show --json`."""

import ctypes
import json
import sys
from pathlib import Path
from typing import Any


def named(items: list[Any], name: str, key: str = "name") -> Any:
    return next(item for item in items if item[key] == name)


def use(target: Any, path: str) -> None:
    records, functions = target["records"], target["functions"]
    stream = named(records, "Stream")
    storage = ctypes.create_string_buffer(stream["size"])
    address = ctypes.addressof(storage)
    bases = {records[base["record"]]["name"]: base["offset"] for base in stream["bases"] + stream["virtualBases"]}

    def read(name: str) -> int:
        fields = [span for span in stream["layout"] if span["kind"] == "field"]
        span = next(each for each in fields if records[each["record"]]["fields"][each["field"]]["name"] == name)
        bits: int = int.from_bytes(storage.raw, "little") >> span["bitOffset"] & (1 << span["bitSize"]) - 1
        sign: int = 1 << span["bitSize"] - 1
        return (bits ^ sign) - sign

    def call_virtual(base: str, method: str, *texts: bytes) -> None:
        this = address + bases[base]
        table = ctypes.cast(this, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        prototype = ctypes.CFUNCTYPE(None, ctypes.c_void_p, *[ctypes.c_char_p] * len(texts))
        prototype(table[named(functions, f"{base}::{method}")["slot"]["index"]])(this, *texts)

    constructor = named(named(functions, "Stream::Stream")["entryPoints"], "complete", "variant")
    ctypes.CDLL(path)[constructor["symbol"]](storage, b"path")
    call_virtual("Writer", "write", b"hello")
    print(f"column {read('column')}, locks {read('locks')}, handle {read('handle')}")
    call_virtual("Device", "close")
    print(f"closed: handle {read('handle')}")


def symbols(target: Any, path: str) -> None:
    stream = named(target["records"], "Stream")
    holders = [entry for table in stream["tables"] for entry in [table, *table["entries"]]]
    methods = [target["functions"][index] for index in stream["methods"]]
    holders += [entry for method in methods if not method["inline"] for entry in method["entryPoints"]]
    code = Path(path).read_text()
    names = [holder["symbol"] for holder in holders if "symbol" in holder]
    missing = [name for name in names if name not in code]
    if missing or len(names) < 15:
        sys.exit(f"of {len(names)} symbols, Clang lacks {missing}")


if __name__ == "__main__":
    document = json.loads(Path(sys.argv[2]).read_text())
    assert document["version"] == 1
    {"use": use, "symbols": symbols}[sys.argv[1]](document["targets"][0], sys.argv[3])
