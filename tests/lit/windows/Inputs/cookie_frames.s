# Functions with a stack cookie, in the forms that MSVC gives them. Each calls its argument with the
# cookie's address.
        .macro  FRAME name, handler, setup, mixer, place
        .text
        .globl  \name
        .seh_proc \name
\name:
        .seh_handler \handler, @unwind, @except
        pushq   %rbp
        .seh_pushreg %rbp
        subq    $0x80, %rsp
        .seh_stackalloc 0x80
        .ifnc   \setup, plain
        leaq    0x40(%rsp), %rbp
        .endif
        .ifc    \setup, framed
        .seh_setframe %rbp, 0x40
        .endif
        .seh_endprologue
        .ifc    \setup, realigned
        andq    $-32, %rbp
        .endif
        movq    $-2, 0x60(%rsp)         # where the C++ handler notes a state
        movq    __security_cookie(%rip), %rax
        xorq    \mixer, %rax
        movq    %rax, \place
        movq    %rcx, %rax
        leaq    \place, %rcx
\name\()_call:
        callq   *%rax
        xorl    %eax, %eax
\name\()_end:
        addq    $0x80, %rsp
        popq    %rbp
        retq
        .seh_handlerdata
        .endm

        .macro  END_FRAME
        .text
        .seh_endproc
        .endm

        FRAME   plainFrame, __GSHandlerCheck, plain, %rsp, 0x70(%rsp)
        .long   0x70
        END_FRAME

        FRAME   framePointer, __GSHandlerCheck, framed, %rbp, 0x28(%rbp)
        .long   0x68
        END_FRAME

        FRAME   realignedFrame, __GSHandlerCheck, realigned, %rsp, 0x18(%rbp)
        .long   0x18 + 4, 0x40, 32
        END_FRAME

# Its __except takes everything, and it then returns the exception's code.
        FRAME   withExcept, __GSHandlerCheck_SEH, plain, %rsp, 0x70(%rsp)
        .long   1, withExcept_call@IMGREL, withExcept_end@IMGREL, 1, withExcept_end@IMGREL
        .long   0x70 + 1
        END_FRAME

# In these two the whole function is in state 0, whose action counts that it was unwound.
        FRAME   withDestructor, __GSHandlerCheck_EH, plain, %rsp, 0x70(%rsp)
        .long   tables@IMGREL, 0x70 + 2
        END_FRAME

        FRAME   withCompactTables, __GSHandlerCheck_EH4, plain, %rsp, 0x70(%rsp)
        .long   compact_tables@IMGREL, 0x70 + 2
        END_FRAME

count_unwinding:
        incl    unwound(%rip)
        retq

        .section .rdata,"dr"
        .p2align 2
tables:
        .long   0x19930522, 1, actions@IMGREL, 0, 0, 1, states@IMGREL, 0x60, 0, 1
actions:
        .long   -1, count_unwinding@IMGREL
states:
        .long   withDestructor@IMGREL, 0

# A small number is stored doubled, and a state as one more than it is.
compact_tables:
        .byte   0x28
        .long   compact_actions@IMGREL, compact_states@IMGREL
compact_actions:
        .byte   2, 0x0E
        .long   count_unwinding@IMGREL
compact_states:
        .byte   2, 0, 2
