"""Makes the C++ headers of the sysroot from libc++'s, with what programs for Windows expect of Microsoft's."""

import shutil
from pathlib import Path

from edits import Edit, apply_edits

WIDE_NAME_AND_MODE = r"\(const wchar_t\* __s,\s+(?P<mode>ios_base::openmode __mode[^;\n]*)\);$"
ALSO_STRING = r"\g<0>\n  _LIBCPP_HIDE_FROM_ABI \1(const wstring& __s, \g<mode>)"

EDITS = [
    # A file stream takes a std::wstring wherever it takes a wide name.
    Edit("fstream", rf"_ABI (explicit (\w+)){WIDE_NAME_AND_MODE}", ALSO_STRING + r" : \2(__s.c_str(), __mode) {}"),
    Edit("fstream", rf"^  (\S+ open){WIDE_NAME_AND_MODE}", ALSO_STRING + " { return open(__s.c_str(), __mode); }"),
    # Code that sees _MSC_VER reaches the FILE of a file stream by Microsoft's name for it.
    Edit("fstream", r"^  FILE\* __file_;$", "  union { FILE* __file_; FILE* _Myfile; };"),
    Edit("__string/char_traits.h", r"^template <class _CharT>\nstruct char_traits;$", "#include <__any_char_traits.h>"),
    # Microsoft's library brings this header into every program.
    Edit("__exception/exception.h", r"^# *include <vcruntime_exception\.h>$", r"\g<0>\n#  include <crtdbg.h>"),
    # The exception classes are vcruntime's even in a program that sets _HAS_EXCEPTIONS to 0.
    *(Edit(name, r"\b_HAS_EXCEPTIONS ([=!]= 0)", r"1 \1")
      for name in ("__exception/exception.h", "__new/exceptions.h", "typeinfo")),
    # The library's classes keep their layout under a program's own packing.
    Edit("__config", r"_LIBCPP_PUSH_EXTENSION_DIAGNOSTICS(?= namespace)", r"_LIBCPP_OWN_PACKING \g<0>"),
    Edit("__config", r"(?<=_STD } )_LIBCPP_POP_EXTENSION_DIAGNOSTICS", r"\g<0> _LIBCPP_PROGRAMS_PACKING"),
    # Unlike libc++'s own sources, a program may be older than C++17.
    Edit("__std_stream", r"is_same_v<(.*?)>", r"__is_same(\1)"),
]  # fmt: skip


def lay_out_libcxx_headers(libcxx: Path, ours: Path, directory: Path) -> None:
    shutil.copytree(libcxx / "include", directory, ignore=shutil.ignore_patterns("__cxx03"))
    shutil.copytree(ours, directory, dirs_exist_ok=True)
    # Libraries reach the FILE of std::cout through this header, under the name that it had until libc++ 17.
    shutil.copy(libcxx / "src/std_stream.h", directory / "__std_stream")
    apply_edits(directory, EDITS)
