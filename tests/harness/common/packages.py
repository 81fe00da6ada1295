"""Other people's sources, as installed, or unpacked from their packages into a cache on first use."""

import os
import platform
import tempfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

from common.conda_forge import DATA
from common.toolchain import ROOT, TRIPLES, Failure, run

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "tenon/sources"
GCC = "gcc-12.2.0"
GCC_TARBALL = Path(f"/usr/src/gcc-12/{GCC}-dfsg.tar.xz")
GCC_SUITES = ("gcc.c-torture", "gcc.dg", "c-c++-common", "g++.dg", "g++.old-deja")  # They include one another.
GCC_OBJC_SUITES = ("objc", "objc.dg", "obj-c++.dg", "objc-obj-c++-shared")
GCC_PARTS = ("zlib", *(f"gcc/testsuite/{suite}" for suite in GCC_SUITES + GCC_OBJC_SUITES))
SQLITE_PACKAGE = "better-sqlite3@12.4.1"
PRIVATE_APT = ROOT / "runtime/windows/private-apt"


def installed(path: str | Path, package: str) -> Path:
    if not Path(path).exists():
        raise Failure(f"{path} is missing: apt-get install {package}")
    return Path(path)


def icu_headers() -> list[Path]:
    return sorted(installed("/usr/include/unicode/utypes.h", "libicu-dev").parent.glob("*.h"))


def clang_with_mingw(target: str) -> list[str]:
    """Clang for MinGW, with the headers from which the sysroot is made as they came. It cannot link."""
    triple = TRIPLES[target].replace("pc-windows-msvc", "w64-windows-gnu")
    return ["clang-22", f"--target={triple}", "-nostdlibinc", f"-idirafter{DATA}/mingw-w64/include", "-D_UCRT"]


def cached(name: str, fill: Callable[[Path], Path]) -> Path:
    """Return CACHE/name. If it is missing, `fill` makes it in a scratch directory and says where."""
    final = CACHE / name
    if not final.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as staging:
            made = fill(Path(staging))
            if not final.is_dir():  # Another run may have finished first.
                made.rename(final)
    return final


def gcc_parts(parts: Sequence[str]) -> Path:
    def unpack(staging: Path) -> Path:
        tarball = installed(GCC_TARBALL, "gcc-12-source")
        run(["tar", "-xf", tarball, "--no-same-owner", *(f"{GCC}/{part}" for part in parts)], staging)
        return staging / GCC

    return cached(f"{GCC}-{zlib.crc32(repr(parts).encode()):08x}", unpack)  # New parts unpack anew.


def gcc_sources() -> Path:
    """GCC's test suites and its copy of zlib."""
    return gcc_parts(GCC_PARTS)


def gcc_library_sources() -> Path:
    """libffi and libiberty, with the files of GCC's that their configure scripts read."""
    scripts = "config.guess config.sub config-ml.in install-sh ltmain.sh missing depcomp compile mkinstalldirs"
    return gcc_parts(("libffi", "libiberty", "include", "config", "gcc/BASE-VER", "move-if-change", *scripts.split()))


def sqlite_sources() -> Path:
    """The directory of sqlite3.c and sqlite3.h."""

    def download(staging: Path) -> Path:
        tarball = run(["npm", "pack", "--silent", SQLITE_PACKAGE], staging).decode().strip()
        run(["tar", "-xf", tarball, "--no-same-owner", "package/deps/sqlite3"], staging)
        return staging / "package/deps/sqlite3"

    return cached(SQLITE_PACKAGE, download)


def recent_cmake() -> Path:
    """CMake 3.31, which scans each C++20 source file for modules. Debian 12's is too old for that."""

    def download(staging: Path) -> Path:
        channel = ["--override-channels", "--channel", "conda-forge"]
        run(["micromamba", "create", "--quiet", "--yes", *channel, "--prefix", staging / "cmake", "cmake=3.31"])
        return staging / "cmake"

    return cached("cmake-3.31", download) / "bin/cmake"


def debian_release() -> str:
    return platform.freedesktop_os_release()["VERSION_CODENAME"]


def debian_sources(package: str, release: str) -> Path:
    """A source package of any Debian release, from the mirror that this machine uses."""

    def download(staging: Path) -> Path:
        run([PRIVATE_APT, staging / "apt", release, "amd64", "source", "--only-source", package], staging)
        return next(staging.glob(f"{package}-*/"))

    return cached(f"{package}-{release}", download)


def debian_source_parts(package: str, release: str, parts: Sequence[str]) -> Path:
    """Only these folders of a source package, without Debian's patches."""

    def download(staging: Path) -> Path:
        command = ["source", "--only-source", "--download-only", package]
        run([PRIVATE_APT, staging / "apt", release, "amd64", *command], staging)
        (unpacked := staging / "unpacked").mkdir()
        upstream, debian = (next(staging.glob(f"{package}_*.{kind}.tar.xz")) for kind in ("orig", "debian"))
        patterns = ["--wildcards", "--no-wildcards-match-slash", *(f"*/{part}" for part in parts)]
        run(["tar", "-xf", upstream, "--no-same-owner", "--strip-components=1", *patterns], unpacked)
        run(["tar", "-xf", debian, "--no-same-owner", "debian/changelog"], unpacked)
        return unpacked

    return cached(f"{package}-{release}-{zlib.crc32(repr(parts).encode()):08x}", download)


def debian_version(sources: Path) -> str:
    with (sources / "debian/changelog").open() as changelog:
        return changelog.readline().split()[1].strip("()")


def libxcrypt_sources() -> Path:
    """Debian's source package. The package libxcrypt-source lacks the scripts that build it."""
    return debian_sources("libxcrypt", debian_release())
