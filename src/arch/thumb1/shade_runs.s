@ In: r0 and r1 the first run and their end, r2 levels, r3 step.
@ r12 the next run, lr the step. The stack has the part's x, the pixels left, their place and y.
    push {{r1, r2, r4-r7, lr}}
    sub sp, #16
    mov r12, r0
    mov lr, r3
    b 4f

1:  ldm r0!, {{r1-r3, r7}}
    mov r12, r0
2:  mov r0, sp
    stm r0!, {{r1-r3, r7}}
    cmp r2, #32
    bls 3f
    movs r2, #32
3:  lsrs r6, r2, #1             @ r1 and r7 the middle, r4 the colour there
    adds r1, r6
    ldr r0, [sp, #20]
    ldm r0!, {{r4-r6}}
    muls r5, r1
    muls r6, r7
    adds r4, r5
    adds r4, r6
    asrs r4, #13
    lsls r4, #21
    .irp bits, 3, 2
    ldm r0!, {{r3, r5, r6}}
    muls r5, r1
    muls r6, r7
    adds r3, r5
    adds r3, r6
    asrs r3, #16 - \bits
    .if \bits == 2
    lsls r3, #11
    .endif
    adds r4, r3
    .endr
    mov r3, lr
    lsrs r6, r2, #1
    muls r6, r3
    subs r4, r6
    ldr r1, [sp, #8]
    lsls r2, #1
    adds r0, r1, r2
.if {modulate}
    rsbs r2, r2, #0
5:  ldrh r5, [r0, r2]
    lsrs r6, r5, #11            @ red
    adds r6, #1
    lsrs r7, r4, #21
    muls r6, r7
    lsrs r6, #11
    lsls r1, r5, #21            @ green
    lsrs r1, #26
    adds r1, #1
    lsls r7, r4, #21
    lsrs r7, #21
    muls r1, r7
    lsrs r1, #11
    lsls r5, #27                @ blue
    lsrs r5, #27
    adds r5, #1
    lsls r7, r4, #11
    lsrs r7, #22
    muls r5, r7
    lsrs r5, #10
    lsls r6, #6
    orrs r6, r1
    lsls r6, #5
    orrs r6, r5
    strh r6, [r0, r2]
    adds r4, r3
    adds r2, #2
    bne 5b
.else
    ldr r7, 6f
    rsbs r2, r2, #0             @ Skip so many of the first eight.
    lsls r2, #28
    lsrs r2, #28
    subs r1, r2
    movs r5, #6
    muls r2, r5
    add pc, r2
    nop
5:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 5b + 12 * \at
    movs r5, r7
    ands r5, r4
    lsrs r6, r5, #16
    orrs r5, r6
    strh r5, [r1, #2 * \at]
    adds r4, r3
    .endr
    adds r1, #16
    cmp r1, r0
    bne 5b
.endif

    ldr r2, [sp, #4]
    subs r2, #32
    bgt 7f
4:  mov r0, r12
    ldr r1, [sp, #16]
    cmp r0, r1
    bne 1b
    add sp, #24
    pop {{r4-r7, pc}}
7:  movs r3, r0
    ldr r1, [sp]
    adds r1, #32
    ldr r7, [sp, #12]
    b 2b
    .p2align 2
6:  .word {channels}
