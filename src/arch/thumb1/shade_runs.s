@ In: r0 and r1 the first run and their end, r2 levels, r3 step; on the stack, the weight to blend by.
@ lr the step, r12 the pixels' end. The stack has what is left of a long run, and the runs' end; then
@ the next run, the one to stop at, and the levels. The product is that of multiply.s.
    push {{r0-r2, r4-r7, lr}}
    mov lr, r3
    movs r4, r1
    movs r1, #0
    push {{r0-r4}}
    b 4f

7:  adds r1, #32                @ Keep the rest, and stop after this part.
    subs r2, #32
    adds r3, #64
    mov r0, sp
    stm r0!, {{r1-r3, r7}}
    subs r1, #32
    movs r2, #32
    subs r3, #64
    ldr r0, [sp, #20]
    str r0, [sp, #24]
    b 3f
1:  ldm r0!, {{r1-r3, r7}}
    str r0, [sp, #20]
2:  cmp r2, #32
    bhi 7b
3:  mov r12, r3
    lsrs r6, r2, #1             @ r1 and r7 the middle, r4 the colour there
    adds r1, r6
    ldr r0, [sp, #28]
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
    mov r1, r12
    lsls r2, #1
    add r12, r2
    rsbs r2, r2, #0             @ Skip so many of the first eight.
    lsls r2, #28
    lsrs r2, #28
    subs r1, r2
    movs r5, #6 + 14 * {modulate} + 5 * {blend}
    muls r5, r2
.if {modulate}
    ldr r3, =0xf81f
    ldr r0, =0xf80003e0
    ldr r2, =0x801
.else
    ldr r7, ={channels}
.endif
.if {blend}
    ldr r3, [sp, #52]
    ldr r0, =0x10001
.endif
    add pc, r5
    nop
5:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 5b + (12 + 28 * {modulate} + 10 * {blend}) * \at
.if {modulate}
    ldrh r5, [r1, #2 * \at]
    lsrs r7, r4, #16
    ands r7, r3
    movs r6, r3
    ands r6, r5
    adds r6, r2
    muls r6, r7
    uxth r7, r4
    bics r7, r3
    bics r5, r3
    adds r5, #32
    muls r5, r7
    lsrs r5, #16
    lsls r5, #5
    ands r6, r0
    muls r6, r2
    lsrs r6, #16
.elseif {blend}
    ldrh r5, [r1, #2 * \at]
    muls r5, r0
    ands r5, r7
    lsrs r5, #5
    muls r5, r3
    adds r5, r4
    ands r5, r7
    lsrs r6, r5, #16
.else
    movs r5, r7
    ands r5, r4
    lsrs r6, r5, #16
.endif
    orrs r5, r6
    strh r5, [r1, #2 * \at]
    add r4, lr
    .endr
    adds r1, #16
    cmp r1, r12
.if {modulate}
    beq 4f
    b 5b
.else
    bne 5b
.endif

4:  ldr r0, [sp, #20]
    ldr r3, [sp, #24]
    cmp r0, r3
.if {modulate} + {blend}
    beq 6f
    b 1b
.else
    bne 1b
.endif
6:  pop {{r1-r3, r7}}
    cmp r2, #0
    bne 8f
    add sp, #16
    pop {{r4-r7, pc}}
8:  ldr r0, [sp]
    str r0, [sp, #8]
    movs r0, #0
    sub sp, #16
    str r0, [sp, #4]
    b 2b
    .ltorg
