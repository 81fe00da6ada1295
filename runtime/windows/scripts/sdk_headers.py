"""Makes the Win32 headers of the sysroot from mingw-w64's, so that they offer what Microsoft's SDK does."""

import shutil
from pathlib import Path

from edits import ENCODING, Edit, apply_edits
from interface_ids import ids_in_header, ids_in_libraries, with_ids

# The parts of mingw-w64's C runtime that ours has no header for. Most are POSIX's, which MSVC lacks.
LEFT_OUT = """
    _cygwin.h _mingw_mac.h _mingw_off_t.h _mingw_secapi.h _mingw_stat64.h _mingw_stdarg.h dir.h dirent.h dvec.h ftw.h
    fvec.h getopt.h ieeefp.h ivec.h libgen.h mem.h profile.h pthread*.h sched.h sdks sec_api semaphore.h stdarg.h
    stdexcpt.h strings.h swprintf.inl sys syslimits.h typeinfo.h unistd.h utime.h varargs.h xlocinfo.h xmath.h ymath.h
    yvals.h
""".split()
# Ours of these names only add to them.
EXTENDED = {"sal.h"}
ID_LIBRARIES = ("lib*uuid.a", "lib*guid*.a", "lib*iid*.a")

NEWEST_RELEASE = """\
#if !defined(NTDDI_VERSION) && _WIN32_WINNT >= _WIN32_WINNT_WIN10
#define NTDDI_VERSION WDK_NTDDI_VERSION
#endif
"""


def links_with(header: str, *libraries: str) -> Edit:
    pragmas = "".join(f'#pragma comment(lib, "{library}.lib")\n' for library in libraries)
    return Edit(header, r"\A(?s:.*?)^#define \w+\n", rf"\g<0>{pragmas}")


EDITS = [
    # A program that names no version of Windows gets the newest.
    Edit("sdkddkver.h", r"^(#define _WIN32_WINNT _WIN32_WINNT)_WS03$", r"\1_WIN10"),
    Edit("sdkddkver.h", r"^#ifndef NTDDI_VERSION$", rf"{NEWEST_RELEASE}\g<0>"),
    Edit("minwindef.h", r"^#ifndef __cplusplus(?=\n#ifndef NOMINMAX)", "#if 1"),
    Edit("sal.h", r'__declspec\("SAL_checkReturn"\)', ""),
    Edit("rpcndr.h", r"^(#define MIDL_INTERFACE\(x\) struct)$", r"\1 DECLSPEC_UUID(x) DECLSPEC_NOVTABLE"),
    Edit("codecapi.h", r"^(# +define DEFINE_GUIDSTRUCT\(g, n\)) struct n$", r"\1 struct DECLSPEC_UUID(g) n"),
    Edit("codecapi.h", r"DEFINE_GUIDEX\(n\)$", "extern const GUID n"),
    # The compiler defines __EXCEPTIONS only in GNU's dialect.
    Edit("comdef.h", r"^#if __EXCEPTIONS$", "#ifdef _CPPUNWIND"),
    # These assign a value to itself, which a constant cannot take.
    *(Edit(name, r"^(#define UNREFERENCED_\w+\((\w)\)) .*", r"\1 ((void)(\2))") for name in ("winnt.h", "ntdef.h")),
    *(Edit(name, r"^#ifndef _SSIZE_T_DEFINED$", "#if 0") for name in ("rpcndr.h", "strsafe.h")),
    # The vector headers would take most of the time of <windows.h>. psdk_inc/intrin-impl.h has what it needs of them.
    Edit("winnt.h", r"^# ?include <(x86|emm)intrin\.h>$", ""),
    Edit("winnt.h", r"^#endif.*\s*\Z", r"#include <psdk_inc/ordered-access.h>\n\g<0>"),
    Edit("stralign.h", r"^#include <sec_api/.*", ""),
    links_with("rpcndr.h", "uuid"),
    links_with("comdef.h", "comsuppw", "ole32", "oleaut32", "user32"),
]


def lay_out_win32_headers(mingw: Path, ours: Path, objdump: Path, sysroot: Path) -> None:
    """The C library's headers are already in the sysroot."""
    sdk = sysroot / "sdk"
    replaced = {path.name for path in (sysroot / "include").iterdir()} - EXTENDED
    source = mingw / "include"
    unwanted = replaced | {path.name for pattern in LEFT_OUT for path in source.glob(pattern)}
    shutil.copytree(source, sdk, ignore=lambda directory, _: unwanted if Path(directory) == source else ())

    texts = {path: path.read_text(ENCODING) for path in sorted(sdk.rglob("*.h"))}
    own_ids = {path: ids_in_header(text) for path, text in texts.items()}
    libraries = sorted(path for pattern in ID_LIBRARIES for path in (mingw / "x86_64").glob(pattern))
    all_ids = ids_in_libraries(objdump, libraries)
    for ids in own_ids.values():
        all_ids |= ids
    for path, text in texts.items():
        # Two headers may give one name to different interfaces.
        path.write_text(with_ids(text, all_ids | own_ids[path]), ENCODING)
    apply_edits(sdk, EDITS)
    shutil.copytree(ours, sdk, dirs_exist_ok=True)
