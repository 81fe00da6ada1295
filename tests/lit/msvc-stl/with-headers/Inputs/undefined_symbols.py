"""Prints each symbol that a description from `tenon abi show --json` needs and these libraries lack."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any


def needed_symbols(target: dict[str, Any]) -> Iterator[str]:
    """A member of an imported class may be called in the DLL even if it is inline."""
    for function in target["functions"]:
        is_elsewhere = function.get("markedForExport") or not function["inline"]
        if function["selected"] and is_elsewhere and not function["pure"]:
            yield from (entry["symbol"] for entry in function["entryPoints"])
    for variable in target["variables"]:
        if variable["selected"] and not variable["inline"]:
            yield variable["symbol"]


def main() -> None:
    [target] = json.load(sys.stdin)["targets"]
    listing = subprocess.check_output(["llvm-nm", "--extern-only", "--defined-only", "-j", *sys.argv[1:]], text=True)
    defined = {name.removeprefix("__imp_") for name in listing.split()}
    needed = set(needed_symbols(target))
    print(*(f"undefined: {name}" for name in sorted(needed - defined)), f"checked {len(needed)}", sep="\n")


if __name__ == "__main__":
    main()
