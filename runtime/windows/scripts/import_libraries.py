"""Writes import libraries from lists of what DLLs export."""

import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

IMPORTS = Path(__file__).resolve().parent.parent / "imports"
DLLTOOL_MACHINES = {"x86_64": "i386:x86-64", "x86": "i386"}

# The lines of each DLL's EXPORTS.
Definitions = dict[str, list[str]]


def read_definitions(architecture: str, *names: str) -> Definitions:
    """Merge the .def files of these names, common and for one architecture, where they exist."""
    definitions: Definitions = defaultdict(list)
    for name in names:
        for path in (*IMPORTS.glob(f"{name}.def"), *IMPORTS.glob(f"{architecture}/{name}.def")):
            definitions[f"{name}.dll"] += path.read_text().partition("EXPORTS\n")[2].splitlines()
    return definitions


def write_library(tools: Path, architecture: str, output: Path, *groups: Definitions) -> None:
    # With -k a DLL's name for a __stdcall function lacks the symbol's suffix.
    convert: list[str | Path] = [tools / "llvm-dlltool", "-m", DLLTOOL_MACHINES[architecture], "-k"]
    with tempfile.TemporaryDirectory() as directory:
        parts = []
        for dll in sorted({dll for group in groups for dll in group}):
            lines = [line for group in groups for line in group.get(dll, [])]
            definition = Path(directory, f"{dll}.def")
            definition.write_text("\n".join([f"LIBRARY {dll}", "EXPORTS", *lines, ""]))
            parts.append(definition.with_suffix(".lib"))
            subprocess.run([*convert, "-d", definition, "-l", parts[-1]], check=True)
        subprocess.run([tools / "llvm-lib", f"/out:{output}", *parts], check=True)
