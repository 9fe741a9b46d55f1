@ In: r0 coordinates, r1 run, r2 path.
    push {{r4-r7, lr}}
    mov r12, r2
    ldm r0!, {{r2, r5-r7}}      @ r2 length, r4 x, lr y, r7 Q, r6 its dx
    ldr r3, [r1, #4]
    cmp r3, r2
    bhs 1f
    movs r2, r3
1:  ldr r4, [r1, #12]
    mov lr, r4
    muls r7, r4
    adds r7, r5
    ldr r4, [r1]
    movs r5, r6
    muls r5, r4
    adds r7, r5
    ldm r0!, {{r5}}
    movs r3, #32
    adds r3, r2
    muls r5, r3
    adds r3, r2, #2
    muls r5, r3
    asrs r3, r7, #9
    cmp r5, r3
    bgt 6f
2:  ldr r5, [r1, #4]            @ The path's pixels, and the rest of the run.
    subs r5, r2
    adds r3, r4, r2
    stm r1!, {{r3, r5}}
    ldr r5, [r1]
    lsls r3, r2, #1
    adds r3, r5
    str r3, [r1]
    mov r1, r12
    stm r1!, {{r2, r5}}
    lsrs r2, #1                 @ r12 the middle's x
    adds r4, r2
    mov r12, r4
    movs r5, r6
    muls r5, r2
    adds r7, r5
    cmp r7, #0
    bgt 1f
    movs r7, #1
1:  reciprocal
    lsls r6, r5                 @ r7 inverse, r6 growth
    times_fraction r6, r7, r3
    asrs r6, #14
    sxth r6, r6
    movs r3, r6
    muls r3, r2
    muls r3, r2
    asrs r3, #14
    adds r3, #1
    asrs r3, #1
    subs r5, #1
    push {{r2, r3, r5}}         @ half, bends, zeros - 1
    b 7f

6:  cmp r2, #1                  @ Shortens the piece.
    beq 2b
    lsls r5, r2, #1
    adds r2, r5
    lsrs r2, #2
    subs r5, r0, #4
    ldr r5, [r5]
    adds r2, #2
    muls r5, r2
    adds r2, #30
    muls r5, r2
    subs r2, #32
    cmp r5, r3
    bgt 6b
    b 2b

7:  .rept 2
    ldm r0!, {{r2-r4}}          @ r2 value, r3 slope, r4 extra bits
    mov r5, lr
    muls r4, r5
    adds r2, r4
    mov r5, r12
    muls r5, r3
    adds r2, r5
    times_fraction r2, r7, r4
    times_fraction r3, r7, r4
    movs r4, r2
    times_short r4, r6, r5
    asrs r4, #1
    subs r3, r4
    ldm r0!, {{r4}}
    ldr r5, [sp, #8]
    subs r4, r5
    ble 1f
    ldr r5, [sp, #4]
    cmp r5, #0
    bne 1f
    asrs r2, r4
    asrs r3, r4
    adcs r3, r5
    b 4f

1:  push {{r4}}                 @ r5 bend
    movs r5, r3
    times_short r5, r6, r4
    rsbs r5, r5, #0
    asrs r4, r5, #1
    adds r3, r4
    pop {{r4}}
    cmp r4, #0
    bgt 2f
    rsbs r4, r4, #0
    lsls r2, r4
    lsls r3, r4
    lsls r5, r4
    b 3f
2:  asrs r2, r4
    asrs r3, r4
    bcc 2f
    adds r3, #1
2:  asrs r5, r4
    movs r4, #0
    adcs r5, r4
3:  ldr r4, [sp]                @ Back to the start, by the step that it has there.
    muls r4, r5
    subs r3, r4
    ldr r4, [sp]
    str r5, [r1, #8]
    subs r5, r4, #1
    muls r4, r5
    lsrs r4, #1
    ldr r5, [r1, #8]
    muls r4, r5
    subs r2, r4

4:  ldm r0!, {{r4}}
    adds r2, r4
    ldr r4, [sp]
    muls r4, r3
    subs r2, r4
    stm r1!, {{r2, r3, r5}}
    .endr
    add sp, #12
    pop {{r4-r7, pc}}
