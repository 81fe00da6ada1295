"""Makes the import library for the DLLs of Microsoft's STL."""

import argparse
from pathlib import Path

from import_libraries import DLLTOOL_MACHINES, read_definitions, write_library

DLLS = ("msvcp140", "msvcp140_1", "msvcp140_2", "msvcp140_atomic_wait", "msvcp140_codecvt_ids", "kernel32")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("output", "tools"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    parser.add_argument("--architecture", choices=DLLTOOL_MACHINES, required=True)
    args = parser.parse_args()
    write_library(args.tools, args.architecture, args.output, read_definitions(args.architecture, *DLLS))


if __name__ == "__main__":
    main()
