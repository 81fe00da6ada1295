# IMAGE_LOAD_CONFIG_DIRECTORY32, which shows the loader the cookie and the tables of valid targets.
# It is in assembly because the linker defines the counts and flags as absolute symbols.
        .set    @feat.00, 1             # No exception handlers here: safe for /safeseh.
        .text
# The loader replaces this when it enforces control-flow guard.
check_nothing:
        retl

        .section .00cfg,"dr"
        .p2align 2
        .globl  ___guard_check_icall_fptr
___guard_check_icall_fptr:
        .long   check_nothing

        .section .rdata,"dr"
        .p2align 2
        .globl  __load_config_used
__load_config_used:
        .long   Lend - __load_config_used
        .zero   56                      # time stamp, version and heap settings
        .long   ___security_cookie
        .long   ___safe_se_handler_table
        .long   ___safe_se_handler_count
        .long   ___guard_check_icall_fptr
        .long   0                       # the dispatcher, for 64-bit code
        .long   ___guard_fids_table
        .long   ___guard_fids_count
        .long   ___guard_flags
        .zero   12                      # code integrity
        .long   ___guard_iat_table
        .long   ___guard_iat_count
        .long   ___guard_longjmp_table
        .long   ___guard_longjmp_count
        .zero   44                      # dynamic relocations, hot patching and enclaves
        .long   ___guard_eh_cont_table
        .long   ___guard_eh_cont_count
Lend:
