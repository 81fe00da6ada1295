"""Lays out the sysroot's headers: the C library's in include, Win32's in sdk, and libc++'s in c++."""

import argparse
import shutil
from pathlib import Path

from header_map import write_header_map
from libcxx_headers import lay_out_libcxx_headers
from sdk_headers import lay_out_win32_headers

RUNTIME = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("sysroot", "mingw", "libcxx", "tools"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    args = parser.parse_args()

    for directory in ("include", "sdk", "c++", "any-case"):
        shutil.rmtree(args.sysroot / directory, ignore_errors=True)
    shutil.copytree(RUNTIME / "include", args.sysroot / "include")
    lay_out_win32_headers(args.mingw, RUNTIME / "sdk", args.tools / "llvm-objdump", args.sysroot)
    lay_out_libcxx_headers(args.libcxx, RUNTIME / "libcxx", args.sysroot / "c++")
    write_header_map(args.sysroot)


if __name__ == "__main__":
    main()
