@ In: r0 and r1 the first run and their end, r2 texels.
@ r1 and r2 pixels and texels, r12 the pixels' end, r3 the mask of red and blue, r0 that of their
@ products, r8 and r9 the next run and the end.
    mov r8, r0
    mov r9, r1
    ldr r0, =0xf80003e0
    ldr r3, =0x801
    mov lr, r3
    ldr r3, =0xf81f
    b 3f
1:  mov r7, r8
    ldm r7!, {{r1, r4-r6}}
    mov r8, r7
    lsls r4, #1
    adds r6, r5, r4
    mov r12, r6
    rsbs r4, r4, #0             @ Skip so many of the first four.
    lsls r4, #29
    lsrs r4, #29
    subs r1, r5, r4
    subs r2, r4
    movs r5, #20
    muls r4, r5
    add pc, r4
    nop
2:  .irp at, 0, 1, 2, 3
    .org 2b + 40 * \at
    ldrh r4, [r1, #2 * \at]
    ldrh r5, [r2, #2 * \at]
    movs r6, r3
    ands r6, r4
    add r6, lr
    movs r7, r3
    ands r7, r5
    muls r6, r7
    bics r4, r3
    bics r5, r3
    adds r4, #32
    muls r4, r5
    lsrs r4, #16
    lsls r4, #5
    ands r6, r0
    lsls r5, r6, #11
    adds r6, r5
    lsrs r6, #16
    orrs r4, r6
    strh r4, [r1, #2 * \at]
    .endr
    adds r1, #8
    adds r2, #8
    cmp r1, r12
    bne 2b
3:  cmp r8, r9
    bne 1b
    leave
    .ltorg
