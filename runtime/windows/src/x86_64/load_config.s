# IMAGE_LOAD_CONFIG_DIRECTORY64, which shows the loader the cookie and control-flow guard's tables.
# It is in assembly because the linker defines the counts and flags as absolute symbols.
        .text
# The loader replaces these two when it enforces control-flow guard.
check_nothing:
        retq
dispatch_unchecked:
        jmpq    *%rax

        .section .00cfg,"dr"
        .p2align 3
        .globl  __guard_check_icall_fptr, __guard_dispatch_icall_fptr
__guard_check_icall_fptr:
        .quad   check_nothing
__guard_dispatch_icall_fptr:
        .quad   dispatch_unchecked

        .section .rdata,"dr"
        .p2align 3
        .globl  _load_config_used
_load_config_used:
        .long   .Lend - _load_config_used
        .zero   84                      # time stamp, version and heap settings
        .quad   __security_cookie
        .zero   16                      # the safe handler table, for 32-bit code
        .quad   __guard_check_icall_fptr
        .quad   __guard_dispatch_icall_fptr
        .quad   __guard_fids_table
        .quad   __guard_fids_count
        .long   __guard_flags
        .zero   12                      # code integrity
        .quad   __guard_iat_table
        .quad   __guard_iat_count
        .quad   __guard_longjmp_table
        .quad   __guard_longjmp_count
        .zero   72                      # dynamic relocations, hot patching and enclaves
        .quad   __guard_eh_cont_table
        .quad   __guard_eh_cont_count
.Lend:
