# The helpers that prologues and epilogues call. They keep every register but the flags.
        .text

# Touches each page of a new frame of %rax bytes in turn, so that the guard page grows the stack.
# The caller moves the stack pointer. ___chkstk_ms is the name that compiler-rt's objects use.
        .globl  __chkstk, ___chkstk_ms
        .seh_proc __chkstk
__chkstk:
___chkstk_ms:
        pushq   %rcx
        .seh_stackalloc 8
        pushq   %rax
        .seh_stackalloc 8
        .seh_endprologue
        leaq    24(%rsp), %rcx
        jmp     2f
1:      subq    $4096, %rcx
        subq    $4096, %rax
        testb   %al, (%rcx)
2:      cmpq    $4096, %rax
        ja      1b
        subq    %rax, %rcx
        testb   %al, (%rcx)
        popq    %rax
        popq    %rcx
        retq
        .seh_endproc

# Ends the process, with no handler run, unless %rcx is the cookie.
        .set    FAST_FAIL_STACK_COOKIE_CHECK_FAILURE, 2
        .globl  __security_check_cookie
__security_check_cookie:
        cmpq    __security_cookie(%rip), %rcx
        jne     1f
        retq
1:      movl    $FAST_FAIL_STACK_COOKIE_CHECK_FAILURE, %ecx
        int     $0x29
