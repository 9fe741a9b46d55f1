@ In: r0 coordinates, r1 run, r2 path.
    push {{r4-r11, lr}}
    ldm r0!, {{r3-r7}}          @ r3 length, r4 Q, r5 its dx, r8 x, r11 y
    ldm r1, {{r8-r11}}
    cmp r9, r3
    it lo
    movlo r3, r9
    mla r4, r5, r8, r4
    mla r4, r6, r11, r4
5:  add r6, r3, #32
    add r12, r3, #2
    mul r6, r6, r12
    muls r6, r7
    cmp r6, r4, asr #9
    bgt 7f
6:  stm r2!, {{r3, r10}}        @ The path's pixels, and the rest of the run.
    add r6, r8, r3
    sub r9, r3
    add r10, r10, r3, lsl #1
    stm r1, {{r6, r9, r10}}
    lsrs r3, #1                 @ r3 half, r8 the middle's x
    add r8, r3
    mla r7, r5, r3, r4
    cmp r7, #1
    it lt
    movlt r7, #1
    reciprocal
    lsls r7, #16                @ r7 inverse, r5 growth, r10 bends, r9 zeros - 1
    lsl r5, r5, r9
    times_fraction r5, r7, r4, r6
    sbfx r1, r5, #14, #16
    lsls r5, r1, #16
    muls r1, r3
    muls r1, r3
    add r1, #1 << 14
    asr r10, r1, #15
    sub r9, #1

    .rept 2
    ldm r0!, {{r1, r4, r6, r12}}    @ r1 value, r4 slope, r12 extra bits
    mla r1, r4, r8, r1
    mla r1, r6, r11, r1
    times_fraction r1, r7, r6, lr
    times_fraction r4, r7, r6, lr
    times_short lr, r1, r5, r6
    sub r4, r4, lr, asr #1
    subs r12, r9
    ble 1f
    movs r6, r10
    bne 1f
    asr r1, r1, r12
    asrs r4, r4, r12
    adcs r4, r6
    b 4f
1:  times_short r6, r4, r5, lr  @ r6 bend
    rsbs r6, r6, #0
    add r4, r4, r6, asr #1
    rsbs lr, r12, #0
    bmi 2f
    lsl r1, r1, lr
    lsl r4, r4, lr
    lsl r6, r6, lr
    b 3f
2:  asr r1, r1, r12
    asrs r4, r4, r12
    adc r4, #0
    asrs r6, r6, r12
    adc r6, #0
3:  mls r4, r6, r3, r4          @ Back to the start, by the step that it has there.
    sub lr, r3, #1
    mul lr, lr, r3
    lsr lr, #1
    mls r1, r6, lr, r1
4:  ldr lr, [r0], #4
    add r1, lr
    mls r1, r4, r3, r1
    stm r2!, {{r1, r4, r6}}
    .endr
    pop {{r4-r11, pc}}

7:  cmp r3, #1                  @ Shortens the piece.
    beq 6b
    add r3, r3, r3, lsl #1
    lsrs r3, #2
    b 5b
