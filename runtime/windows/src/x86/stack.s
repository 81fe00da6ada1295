# The helpers that prologues and epilogues call.
        .set    @feat.00, 1             # No exception handlers here: safe for /safeseh.
        .text

# As __chkstk, but first grows %eax so that the new stack pointer is a multiple of 16.
        .globl  __alloca_probe_16, __alloca_probe_8
__alloca_probe_16:
__alloca_probe_8:
        pushl   %ecx
        leal    8(%esp), %ecx
        subl    %eax, %ecx
        andl    $15, %ecx
        addl    %ecx, %eax
        popl    %ecx

# Lowers the caller's stack pointer by %eax bytes, touching each page in turn so that the guard
# page grows the stack. Keeps every register but %eax and the flags.
        .globl  __chkstk, __alloca_probe
__chkstk:
__alloca_probe:
        pushl   %ecx
        leal    8(%esp), %ecx
        jmp     2f
1:      subl    $4096, %ecx
        subl    $4096, %eax
        testb   %al, (%ecx)
2:      cmpl    $4096, %eax
        ja      1b
        subl    %eax, %ecx
        testb   %al, (%ecx)
        movl    %ecx, %eax
        popl    %ecx
        xchgl   %eax, %esp
        pushl   (%eax)                  # The return address moves to the new top.
        retl

# Ends the process, with no handler run, unless %ecx is the cookie.
        .set    FAST_FAIL_STACK_COOKIE_CHECK_FAILURE, 2
        .globl  "@__security_check_cookie@4"
"@__security_check_cookie@4":
        cmpl    ___security_cookie, %ecx
        jne     1f
        retl
1:      movl    $FAST_FAIL_STACK_COOKIE_CHECK_FAILURE, %ecx
        int     $0x29
