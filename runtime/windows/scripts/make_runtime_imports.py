"""Makes the import libraries of the C runtime: ucrt, oldnames, vcruntime and libvcruntime."""

import argparse
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from import_libraries import DLLTOOL_MACHINES, IMPORTS, Definitions, read_definitions, write_library

# mingw-w64 leaves these out because it has versions of its own.
OMITTED_EXPORTS = {
    "api-ms-win-crt-convert-l1-1-0.dll": {"strtold", "wcstold"},
    "api-ms-win-crt-string-l1-1-0.dll": {"strnlen"},
}
# mingw-w64 has this, and Microsoft's DLLs do not.
NOT_EXPORTED = {"_crt_debugger_hook"}
DATA_EXPORTS = {"_mbcasemap", "_wctype"}
# The UCRT has a copy of vcruntime, which every Windows therefore has too.
VCRUNTIME_IN_UCRT = "api-ms-win-crt-private-l1-1-0.dll"
LISTED_IMPORT = re.compile(r"^File: (\S+)\nFormat: COFF-import-file.*\n.*\n.*\nExport name: (\S+)$", re.MULTILINE)


def read_ucrt_exports(converter: Path, tools: Path, library: Path) -> dict[str, set[str]]:
    """Map each DLL of the Universal C Runtime to the names that it exports."""
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run([converter, directory, library], check=True)
        listing = subprocess.check_output([tools / "llvm-readobj", Path(directory, "ucrt.lib")], text=True)
    exports: dict[str, set[str]] = defaultdict(set, OMITTED_EXPORTS)
    for dll, name in LISTED_IMPORT.findall(listing):
        exports[dll].add(name)
    del exports[VCRUNTIME_IN_UCRT]
    for names in exports.values():
        names -= NOT_EXPORTED
    return exports


def define_exports(exports: dict[str, set[str]]) -> Definitions:
    return {
        dll: [f"{name} DATA" if name in DATA_EXPORTS else name for name in sorted(names)]
        for dll, names in exports.items()
    }


def define_aliases(listing: Path, exports: dict[str, set[str]]) -> Definitions:
    dll_of = {name: dll for dll, names in exports.items() for name in names}
    definitions: Definitions = defaultdict(list)
    for line in listing.read_text().splitlines():
        for word in line.partition("#")[0].split():
            alias, _, name = word.partition("=")
            name = name or f"_{alias}"
            definitions[dll_of[name]].append(f"{alias} EXPORTAS {name}")
    return definitions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("output", "mingw", "converter", "tools"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    parser.add_argument("--architecture", choices=DLLTOOL_MACHINES, required=True)
    args = parser.parse_args()

    exports = read_ucrt_exports(args.converter, args.tools, args.mingw / "libucrt.a")
    vcruntime = read_definitions(args.architecture, "vcruntime140", "vcruntime140_1")
    arithmetic = read_definitions(args.architecture, "ntdll")
    public = set().union(*exports.values())
    private = [line for lines in vcruntime.values() for line in lines if line not in public]
    libraries = {
        "ucrt": [define_exports(exports), define_aliases(IMPORTS / "ucrt.txt", exports)],
        "oldnames": [define_aliases(IMPORTS / "oldnames.txt", exports)],
        "vcruntime": [vcruntime, arithmetic],
        "libvcruntime": [{VCRUNTIME_IN_UCRT: private}, arithmetic],
    }
    for name, groups in libraries.items():
        write_library(args.tools, args.architecture, args.output / f"{name}.lib", *groups)


if __name__ == "__main__":
    main()
