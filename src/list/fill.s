@ Stores r2 in the r1 words from r0. If ROWS is set, it does so again after each gap of r3 bytes, as
@ far as the address on the stack. Braces are doubled because Rust reads this as a format string.
    push {{r4-r7, lr}}
  .if ROWS
    mov r12, r3
    mov lr, r1
  .endif
    .irp other, r3, r4, r5, r6, r7
    movs \other, r2
    .endr

    @ 24 words at a time, and then as the bits of the rest say.
3:  subs r1, #24
    blo 2f
1:  .rept 4
    stm r0!, {{r2-r7}}
    .endr
    subs r1, #24
    bhs 1b
2:  adds r1, #24
    lsls r1, #28
    bcc 1f
    stm r0!, {{r2-r7}}
    stm r0!, {{r2-r7}}
    stm r0!, {{r2-r5}}
1:  bpl 1f
    stm r0!, {{r2-r7}}
    stm r0!, {{r2, r3}}
1:  lsls r1, #2
    bcc 1f
    stm r0!, {{r2-r5}}
1:  bpl 1f
    stm r0!, {{r2, r3}}
1:  lsls r1, #2
    bcc 1f
    stm r0!, {{r2}}
1:
  .if ROWS
    add r0, r12
    ldr r1, [sp, #20]
    cmp r0, r1
    mov r1, lr
    blo 3b
  .endif
    pop {{r4-r7, pc}}
