@ `multiply`: r0 is the first strip and r1 the end. One product holds both red's and blue's.
    fixel_enter 1
    mov r12, r0
    mov lr, r1
    @ r7 is green, r8 one of red and of blue, and r2 those two in their product.
    movs r7, #63
    lsls r7, #5
    movs r0, r7
    adds r0, #33
    mov r8, r0
    movs r2, #31
    lsls r0, r2, #27
    lsls r2, #5
    adds r2, r0

    @ Jumps so far into the 32 pixels of 40 bytes that the run's are left.
1:  mov r1, r12
    ldr r4, [r1, #{RUN_LENGTH}]
    ldr r0, [r1, #{STRIP_COLORS}]
    movs r3, #{STRIP}
    add r12, r3
    adds r1, #{STRIP_TEXELS}
    movs r3, #32
    subs r3, r4
    movs r4, #40
    muls r3, r4
    add pc, r3
    nop
    .irp eighth, 48, 32, 16, 0
    .irp pixel, 14, 12, 10, 8, 6, 4, 2, 0
    ldrh r3, [r0, #\eighth + \pixel]
    ldrh r4, [r1, #\eighth + \pixel]
    movs r5, r7
    ands r5, r3
    eors r3, r5
    movs r6, r7
    ands r6, r4
    eors r4, r6
    add r4, r8
    adds r6, #32
    muls r3, r4
    muls r5, r6
    ands r3, r2
    lsrs r5, #16
    lsls r5, #10
    adds r3, r5
    lsls r4, r3, #11
    adds r3, r4
    lsrs r3, #16
    strh r3, [r0, #\eighth + \pixel]
    .endr
    .endr
    cmp r12, lr
    beq 2f
    b 1b

2:  fixel_leave 1
