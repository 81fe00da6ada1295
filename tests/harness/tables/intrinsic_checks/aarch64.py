"""The intrinsics of AArch64."""

from common.builtin_tables import Builtin, builtins_in

from intrinsic_checks.architecture import Architecture


def builtins() -> list[Builtin]:
    tables = ("Builtins.inc", "BuiltinsAArch64.def", "arm_neon.inc", "arm_fp16.inc")
    return [builtin for table in tables for builtin in builtins_in(table, "__builtin_neon_")]


# The extensions that qemu 7.2 lacks. Their machine code is compared all the same.
BEYOND_QEMU = {
    "d128", "f8f16mm", "f8f32mm", "faminmax", "fp8", "fp8dot2", "fp8dot4", "fp8fma", "gcs", "ls64", "lut", "mops",
    "rcpc3",
}  # fmt: skip
THREAD_POINTER = '="tpidr_el0"'
# Clang takes the alignment of these atomic accesses from the pointer's type.
ORDERED_LANES = {
    f"v(ldap|stl)1{size}_lane_{kind[0].replace('i', 's')}64": (f"{kind}64_t *", f"{kind}64x{lanes}_t", "#")
    for size, lanes in (("", 1), ("q", 2))
    for kind in ("int", "uint", "float", "poly")
}
# What Clang gets wrong. The tests in tests/lit/aarch64 have the right values.
CLANG_FAULTS = {
    "Clang converts only 16 bits of the integer": r"vcvth_n_([su](32|64)_f16|f16_[su](32|64))",
    "Clang stores 8 bytes of the int": "__arm_mte_exclude_tag",
}

AARCH64 = Architecture(
    headers=("arm_neon.h", "arm_acle.h", "arm_fp16.h", "arm_bf16.h"),
    flags=(),
    builtins=builtins,
    has_feature=lambda feature: feature not in BEYOND_QEMU,
    real_types={"d": r"double|float64\w+", "f": r"float|float32\w+", "h": r"float16\w+", "b": r"bfloat16\w+"},
    helpers=r"__noswap_\w+",
    spelled={
        "__pldx": ("#", "#", "#", "void *"),
        "__plix": ("#", "#", "void *"),
        "__pldx_range": ("#", "#", "#", "#", "#", "#", "void *"),
        "__pld_range": ("#", "#", "uint64_t", "void *"),
        r"__arm_rsr\w*": (THREAD_POINTER,),
        "__arm_wsr(64|128)?": (THREAD_POINTER, "__uint128_t"),
        "__arm_wsrp": (THREAD_POINTER, "void *"),
        "__arm_wsrf": (THREAD_POINTER, "float"),
        "__arm_wsrf64": (THREAD_POINTER, "double"),
        "__arm_mte_increment_tag": ("void *", "#"),
        **ORDERED_LANES,
    },
    unstated_features={"__gcspr": "gcs"},
    clang_crashes="",
    indices="",
    not_run={
        "the result varies": r"__rndr(rs)?|__arm_rsr\w*|__arm_mte_(create_random|increment|get)_tag",
        "it changes the state of the thread": r"__arm_wsr\w*",
        **CLANG_FAULTS,
    },
    deviations={
        **{reason: rf"({names})\(.*" for reason, names in CLANG_FAULTS.items()},
        "the pair of registers is fixed, so that the assembler checks the name": r"__arm_[rw]sr128.*",
        "Clang reads more than the lane, and then narrows it": r"v(getq?|dupb)_laneq?_mf8.*",
    },
)
