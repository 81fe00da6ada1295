"""Programs and libraries in C whose tests use no network."""

from common.recipes import PROGRAMS
from package_recipes.trial import HARDENED, Recipe, Tests, Trial

LUA_WORKLOADS = ("calls", "tables", "strings", "numbers", "coroutines", "collector", "errors", "compiler")
#: With fixed seeds and counts. The script playTests.sh is left out, since it writes to /dev/full and /dev/zero.
ZSTD_PROGRAMS: dict[str, list[str]] = {
    "fuzzer": ["-s1", "-i300", "--no-big-tests"],
    "zstreamtest": ["-s1", "-i300", "--no-big-tests"],
    "decodecorpus": ["-t", "-s1", "-n300"],
    "invalidDictionaries": [],
    "legacy": [],
    "poolTests": [],
}
#: These write to /dev/null.
ZSTD_SCRIPTS_LEFT_OUT = {"compression/adapt.sh", "progress/progress.sh", "progress/no-progress.sh"}


def build_lua(trial: Trial) -> None:
    """Debian's Makefile builds it as C and as C++, with a libtool of its own."""
    trial.step(["mkdir", "libtool"])
    trial.step(["cp", "debian/configure.ac", "libtool"])
    trial.step(["autoreconf", "--force", "--install"], "libtool", LIBTOOLIZE="libtoolize -i")
    trial.step(["./configure"], "libtool")
    (trial.source / "src/lua5.4-deb-multiarch.h").write_text('#define DEB_HOST_MULTIARCH "x86_64-linux-gnu"\n')
    compilers = [f"CC={trial.variables['CC']} -std=gnu99", f"CXX={trial.variables['CXX']}"]
    trial.make("linux-readline", "MYLIBS=", f"LIBTOOL={trial.inside('libtool/libtool')}", *compilers)
    trial.copy_in(PROGRAMS / "workloads.lua", "workloads.lua")


def test_lua(trial: Trial) -> Tests:
    """Lua's release has no benchmarks, and its one test prints the version. So the workloads are ours."""
    tests = {"test": trial.passes(["make", "test", f"LIBTOOL={trial.inside('libtool/libtool')}"])}
    return tests | {name: trial.passes(["src/lua5.4", "workloads.lua", name]) for name in LUA_WORKLOADS}


def build_zstd(trial: Trial) -> None:
    trial.make("lib-release", "zstd-release")
    trial.make("datagen", *ZSTD_PROGRAMS, directory="tests")


def test_zstd(trial: Trial) -> Tests:
    tests = {name: trial.passes([f"./{name}", *words], "tests") for name, words in ZSTD_PROGRAMS.items()}
    folder = trial.source / "tests/cli-tests"
    scripts = {str(path.relative_to(folder)) for path in folder.glob("*/*.sh") if path.parent.name != "common"}
    chosen = sorted(scripts - ZSTD_SCRIPTS_LEFT_OUT)
    return tests | {name: trial.passes(["cli-tests/run.py", "--timeout=0", name], "tests") for name in chosen}


LUA_BENCHMARKS = {name: ["src/lua5.4", "workloads.lua", name] for name in LUA_WORKLOADS}
# With -i0 it compresses and decompresses its 10 MB of generated data once.
ZSTD_BENCHMARKS = {f"level {level}": ["programs/zstd", f"-b{level}", "-i0"] for level in (1, 3, 9, 16)}

RECIPES = [
    Recipe("lua5.4", "bookworm", build_lua, test_lua, ["libtool/config.log"], LUA_BENCHMARKS),
    Recipe("libzstd", "bookworm", build_zstd, test_zstd, [], ZSTD_BENCHMARKS, HARDENED),
]
