"""Prints each symbol that a description from `tenon abi show --json` needs and these libraries lack."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any


def symbols_of(function: dict[str, Any]) -> set[str]:
    """Each user makes its own deleting destructors."""
    return {entry["symbol"] for entry in function["entryPoints"] if not entry["symbol"].startswith("??_E")}


def needed_symbols(target: dict[str, Any], defined: set[str]) -> Iterator[str]:
    functions = [function for function in target["functions"] if function["selected"] and not function["pure"]]
    # A member of a class that the DLL exports may be called there even if it is inline.
    exported = {function["record"] for function in functions if symbols_of(function) & defined}
    for function in functions:
        if not function["inline"] or (function.get("markedForExport") and function["record"] in exported):
            yield from symbols_of(function)
    for variable in target["variables"]:
        if variable["selected"] and not variable["inline"]:
            yield variable["symbol"]


def main() -> None:
    [target] = json.load(sys.stdin)["targets"]
    listing = subprocess.check_output(["llvm-nm", "--extern-only", "--defined-only", "-j", *sys.argv[1:]], text=True)
    defined = {name.removeprefix("__imp_") for name in listing.split()}
    needed = set(needed_symbols(target, defined))
    print(*(f"undefined: {name}" for name in sorted(needed - defined)), f"checked {len(needed)}", sep="\n")


if __name__ == "__main__":
    main()
