"""The intrinsics of x86."""

from common.builtin_tables import Builtin, builtins_in
from common.processor import native_features

from intrinsic_checks.architecture import Architecture


def builtins() -> list[Builtin]:
    tables = ("Builtins.inc", "BuiltinsX86.inc", "BuiltinsX86_64.inc")
    return [builtin for table in tables for builtin in builtins_in(table, "__builtin_ia32_")]


X86 = Architecture(
    headers=("x86intrin.h", "cpuid.h"),
    flags=(),
    builtins=builtins,
    has_feature=lambda feature: feature in native_features(),
    real_types={
        "d": r"double|__m\d+d|__v\d+df",
        "f": r"float|__m(128|256|512)|__v\d+sf",
        "h": r"_Float16|__m\d+h|__v\d+hf",
        "b": r"__bf16|__m\d+bh|__v\d+bf",
    },
    helpers=r"__(trunc64|zext128|anyext128|zeroupper64)",
    spelled={
        "__SSC_MARK|_tile_zero": ("#",),
        "_mm_prefetch": ("void *", "#"),
        "_MM_SHUFFLE": ("char",) * 4,
        "_MM_SHUFFLE2": ("char",) * 2,
        "_MM_MK_INSERTPS_NDX": ("char",) * 3,
        "_MM_EXTRACT_FLOAT": ("float", "__m128", "#"),
        # Clang's header never uses the second operand.
        "_mm512_minmax_pbh": ("__m512bh", "__m512bh", "#"),
        "_mm512_mask_minmax_pbh": ("__m512bh", "__mmask32", "__m512bh", "__m512bh", "#"),
        "_mm512_maskz_minmax_pbh": ("__mmask32", "__m512bh", "__m512bh", "#"),
        "_cvtss_sh": ("float", "#"),
        "_XABORT_CODE": ("unsigned",),
        "__cpuid": ("unsigned",) * 5,
        "__cpuid_count": ("unsigned",) * 6,
    },
    unstated_features={"_mm_cmp_[ps][sd]": "avx", "_mm512_reduce_m(ax|in)_ph": "avx512vl"},
    clang_crashes=r"_mm_(mask3_fn?msub_round_s[hsd]|maskz_fc?madd_round_sch)\((?!(4|8|9|10|11)\)).*"
    r"|_mm512_(mask_)?cmp_round_ph_mask\(\d+, (?!(4|8|12)\)).*"
    r"|_mm512_(maskz?_)?(cvtts_roundp[sd]_ep\w+|ipcvtts_roundps_epi8)\(12\)",
    indices=r"\w*(gather|scatter)\w* (i|v?\d?_?index)",
    not_run={
        "a part of the result is unspecified": r"\w*undefined\w*|_mm256_cast\w+128_\w+|_mm512_cast\w+(128|256)_\w+",
        "the result varies": r"\w*(rdtsc|rdrand|rdseed|rdpid|cpuid|eflags|rdpru|[am]perf|[fg]sbase|xgetbv|pkru)\w*",
        "it is privileged, or needs the kernel's leave": r"\w*(rdpmc|wb\w*invd|invpcid|xsetbv|pconfig|encl[usv]"
        r"|enqcmd|hreset|[uw]rmsr|urdmsr|ptwrite|_tile_|lwp|ssp|ssbsy|_wr_?u?ss|uipi|(cl|st|test)ui|kl_u8|key)\w*",
        "it allocates or frees": r"_mm_(malloc|free)",
        "it waits": r"\w*(monitor|mwait|tpause)\w*",
        "it changes the state of the thread": r"\w*(setcsr|_MM_SET_|xsave|xrstor|_xbegin|_xend|_xabort|ldtrk)\w*",
    },
    deviations={
        "Clang stores the output of a failure, and zeros for a success": r"_mm_aes\w+kl_u8.*",
        "Clang's header ignores an argument": r"(_mm_mask_minmax_ph|_mm512_(maskz?_)?minmax_pbh)\(.*",
        "it is written in assembly, to be right on Windows": r"_directstoreu_u64.*",
        "Clang drops _MM_FROUND_NO_EXC": r"_mm512_(mask_)?cmp_round_p[hsd]_mask\(\d+, (8|12)\)",
        "Clang's code needs AVX-512VL": r"_mm512_reduce_m(ax|in)_ph.*",
        "the width of a bitwise operation, or the order of its operands, is another": (
            r"_mm512_((and|andnot|or|xor)_epi32|(mask_)?testn?_epi(32|64)_mask).*"
        ),
        "the same bits are moved by other instructions": r"_mm\d*_set1_pch.*|_mm_(maskz?_)?cvtpbh_ps.*",
    },
    not_for_windows=r"_directstoreu_u64|__tile_(dp|cmm|mmul)\w+",
)
