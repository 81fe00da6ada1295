"""Adds the libraries of Win32 and of compiler-rt to a sysroot, and the overlay through which the linker finds all."""

import argparse
import json
import shutil
import subprocess
from pathlib import Path

OVERLAY_DIRECTORY = "/tenon-windows-libraries"
RUNTIME = ("msvcrt", "ucrt", "vcruntime")

# The other names of our files. A debug runtime is the usual one, and the UCRT is always its DLL.
OTHER_NAMES = {
    "msvcrt.lib": ["msvcrtd.lib"],
    "libcmt.lib": ["libcmtd.lib"],
    "ucrt.lib": ["ucrtd.lib", "libucrt.lib", "libucrtd.lib"],
    "vcruntime.lib": ["vcruntimed.lib"],
    "libvcruntime.lib": ["libvcruntimed.lib"],
    "msvcprt.lib": ["msvcprtd.lib"],
    "comsuppw.lib": ["comsupp.lib", "comsuppd.lib", "comsuppwd.lib"],
    "setargv.obj": ["wsetargv.obj"],
    # What these hold is in the runtime itself, or in the headers.
    "empty.lib": ["m.lib", "delayimp.lib", "legacy_stdio_definitions.lib", "strsafe.lib"],
}
# Names that lead to other files, which may be made later.
SYNONYMS = {
    "libc++.lib": "lib/libc++.lib",
    "c++.lib": "lib/libc++.lib",
    "onecoreuap.lib": "sdk-lib/onecoreuap_apiset.lib",
    "xaudio2.lib": "sdk-lib/xaudio2_9.lib",
}
# These belong to mingw-w64's own C runtime, which cannot be mixed with ours.
MINGW_RUNTIME = tuple(
    f"lib{name}" for name in "crtdll delayimp dload gmon m.a mingw moldname msvc pseh pthread ucrt vcruntime "
    "windowsappcompat winpthread winstorecompat".split()
)


def write_overlay(sysroot: Path, builtins: str) -> None:
    files = {path.name: f"sdk-lib/{path.name}" for path in sorted((sysroot / "sdk-lib").iterdir())}
    files["clang_rt.builtins.lib"] = files[builtins]
    files |= {path.name: f"lib/{path.name}" for path in sorted((sysroot / "lib").iterdir())} | SYNONYMS
    contents = [{"type": "file", "name": name, "external-contents": path} for name, path in files.items()]
    root = {"type": "directory", "name": OVERLAY_DIRECTORY, "contents": contents}
    overlay = {"version": 0, "case-sensitive": "false", "overlay-relative": "true", "roots": [root]}
    (sysroot / "libraries.yaml").write_text(json.dumps(overlay, separators=(",", ":")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("sysroot", "mingw", "builtins", "converter"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    args = parser.parse_args()

    output = args.sysroot / "sdk-lib"
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    libraries = [path for path in sorted(args.mingw.glob("lib*.a")) if not path.name.startswith(MINGW_RUNTIME)]
    # Some DLLs, such as ntdll, have a private `sprintf` or `memcpy`. A program that links one must still get ours.
    without = [f"--without={args.sysroot}/lib/{name}.lib" for name in RUNTIME]
    subprocess.run([args.converter, output, args.builtins, *libraries, *without], check=True)
    (args.sysroot / "lib/empty.lib").write_bytes(b"!<arch>\n")
    # Each is a file of its own, or /NODEFAULTLIB for one name would remove the library under all.
    for real, names in OTHER_NAMES.items():
        for name in names:
            shutil.copyfile(args.sysroot / "lib" / real, args.sysroot / "lib" / name)
    write_overlay(args.sysroot, f"{args.builtins.stem.removeprefix('lib')}.lib")


if __name__ == "__main__":
    main()
