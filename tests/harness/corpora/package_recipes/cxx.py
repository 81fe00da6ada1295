"""Libraries in C++."""

from package_recipes import reports
from package_recipes.trial import CMAKE_CACHE, Recipe, Tests, Trial


def build_leveldb(trial: Trial) -> None:
    trial.cmake("BUILD_SHARED_LIBS=OFF")  # Most of its tests need symbols that the shared library hides.
    trial.ninja()


def test_leveldb(trial: Trial) -> Tests:
    """The case that is left out races with a compaction, and fails now and then with either compiler."""
    return reports.ctest(trial, GTEST_FILTER="-DBTest.HiddenValuesAreRemoved")


def build_fmtlib(trial: Trial) -> None:
    trial.cmake("FMT_DOC=OFF", "BUILD_SHARED_LIBS=ON", "CMAKE_POSITION_INDEPENDENT_CODE=ON")
    trial.ninja()


def build_abseil(trial: Trial) -> None:
    testing = ["BUILD_TESTING=ON", "ABSL_BUILD_TESTING=ON", "ABSL_USE_GOOGLETEST_HEAD=OFF"]
    trial.cmake("CMAKE_CXX_STANDARD=17", "BUILD_SHARED_LIBS=ON", *testing)
    trial.ninja()


def build_protobuf(trial: Trial) -> None:
    trial.cmake("protobuf_BUILD_TESTS=ON", "protobuf_USE_EXTERNAL_GTEST=ON", "protobuf_BUILD_SHARED_LIBS=ON")
    trial.ninja()


RECIPES = [
    Recipe("leveldb", "bookworm", build_leveldb, test_leveldb, [CMAKE_CACHE, "obj/include/port/port_config.h"]),
    Recipe("fmtlib", "bookworm", build_fmtlib, reports.ctest, [CMAKE_CACHE]),
    Recipe("abseil", "bookworm", build_abseil, reports.ctest, [CMAKE_CACHE], flag_options="hardening=+bindnow"),
    Recipe("protobuf", "bookworm", build_protobuf, reports.ctest, [CMAKE_CACHE]),
]
