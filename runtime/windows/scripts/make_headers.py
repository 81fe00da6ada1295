"""Lays out the sysroot's headers: the C library's in include, Win32's in sdk, and libc++'s in c++."""

import argparse
import shutil
from pathlib import Path

from edits import Edit, apply_edits
from header_map import write_header_map
from win32_headers import lay_out_win32_headers

RUNTIME = Path(__file__).resolve().parent.parent

# Microsoft's file streams take a std::wstring wherever they take a wide name. So do these.
MODE = r"\(const wchar_t\* __s,\s+(ios_base::openmode __mode[^;\n]*)\);$"
LIBCXX_EDITS = [
    Edit("fstream", rf"^  (_LIBCPP_HIDE_FROM_ABI explicit (?=basic_))(?P<stream>\w+){MODE}",
         r"\g<0>\n  \1\g<stream>(const wstring& __s, \3) : \g<stream>(__s.c_str(), __mode) {}"),
    Edit("fstream", rf"^  (void|basic_filebuf\*) open{MODE}",
         r"\g<0>\n  _LIBCPP_HIDE_FROM_ABI \1 open(const wstring& __s, \2) { return open(__s.c_str(), __mode); }"),
    # Code that sees _MSC_VER reaches the FILE of a file stream by Microsoft's name for it.
    Edit("fstream", r"^  FILE\* __file_;$", "  union { FILE* __file_; FILE* _Myfile; };"),
    # Microsoft's library brings this header into every program.
    Edit("__exception/exception.h", r"^# *include <vcruntime_exception\.h>$", r"\g<0>\n#  include <crtdbg.h>"),
    # Unlike libc++'s own sources, a program may be older than C++17.
    Edit("__std_stream", r"is_same_v<(.*?)>", r"__is_same(\1)"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("sysroot", "mingw", "libcxx", "tools"):
        parser.add_argument(f"--{option}", type=Path, required=True)
    args = parser.parse_args()

    for directory in ("include", "sdk", "c++", "any-case"):
        shutil.rmtree(args.sysroot / directory, ignore_errors=True)
    shutil.copytree(RUNTIME / "include", args.sysroot / "include")
    lay_out_win32_headers(args.mingw, RUNTIME / "sdk", args.tools / "llvm-objdump", args.sysroot)
    shutil.copytree(args.libcxx / "include", args.sysroot / "c++", ignore=shutil.ignore_patterns("__cxx03"))
    shutil.copytree(RUNTIME / "libcxx", args.sysroot / "c++", dirs_exist_ok=True)
    # Libraries reach the FILE of std::cout through this header, under the name that it had until libc++ 17.
    shutil.copy(args.libcxx / "src/std_stream.h", args.sysroot / "c++/__std_stream")
    apply_edits(args.sysroot / "c++", LIBCXX_EDITS)
    write_header_map(args.sysroot)


if __name__ == "__main__":
    main()
