@ In: r0 and r1 the first run and their end, r2 the level's gradient, which goes to the stack.
@ r0 the next run, r1 pixels, r12 their end, r2 level, r3 its step, r6 0x10001, r7 the spread mask.
    push {{r4-r7, lr}}
    mov lr, r1
    ldm r2, {{r2-r4}}
    push {{r2, r4}}
    ldr r6, 4f
    ldr r7, 5f
    cmp r0, lr
    bne 1f
    b 3f

1:  ldm r0!, {{r2, r4}}
    muls r2, r3
    ldm r0!, {{r1, r5}}
    mov r12, r1
    ldr r1, [sp, #4]
    muls r5, r1
    adds r2, r5
    ldr r1, [sp]
    adds r2, r1
    mov r1, r12
    lsls r4, #1
    add r12, r4
    rsbs r4, r4, #0             @ Skip so many of the first eight.
    lsls r4, #28
    lsrs r4, #28
    subs r1, r4
    movs r5, #11
    muls r4, r5
    add pc, r4
    nop
2:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 2b + 22 * \at
    ldrh r4, [r1, #2 * \at]
    muls r4, r6
    ands r4, r7
    lsrs r5, r2, #24
    muls r4, r5
    lsrs r4, #5
    ands r4, r7
    muls r4, r6
    lsrs r4, #16
    strh r4, [r1, #2 * \at]
    adds r2, r3
    .endr
    adds r1, #16
    cmp r1, r12
    bne 2b
    cmp r0, lr
    bne 1b

3:  add sp, #8
    pop {{r4-r7, pc}}
    .p2align 2
4:  .word 0x10001
5:  .word {spread}
