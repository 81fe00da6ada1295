# The offsets in the thread environment block, at %fs:0, that compiled code knows by name.
        .set    @feat.00, 1             # No exception handlers here: safe for /safeseh.
        .globl  __except_list, __tls_array
        .set    __except_list, 0
        .set    __tls_array, 0x2c
