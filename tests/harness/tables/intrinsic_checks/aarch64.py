"""The intrinsics of AArch64."""

from common.builtin_tables import Builtin, builtins_in

from intrinsic_checks.architecture import Architecture


def builtins() -> list[Builtin]:
    tables = ("Builtins.inc", "BuiltinsAArch64.def", "arm_neon.inc", "arm_fp16.inc")
    return [builtin for table in tables for builtin in builtins_in(table, "__builtin_neon_")]


AARCH64 = Architecture(
    headers=("arm_neon.h", "arm_acle.h", "arm_fp16.h", "arm_bf16.h"),
    flags=(),
    builtins=builtins,
    has_feature=lambda feature: True,
    real_types={"d": r"double|float64\w+", "f": r"float|float32\w+", "h": r"float16\w+", "b": r"bfloat16\w+"},
    helpers=r"__noswap_\w+",
    spelled={},
    unstated_features={},
    clang_crashes="",
    indices="",
    not_run={},
    deviations={},
    is_emulated=True,
)
