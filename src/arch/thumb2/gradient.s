@ In: r0 the gradient to set, r1 to r6 a, ab and ac, r7 inverse, r8 exponent, r9 to r11 values.
    sub r10, r9
    sub r11, r9
    eor r12, r10, r10, asr #31  @ excess
    eor lr, r11, r11, asr #31
    orr r12, lr
    lsr r12, #15
    clz r12, r12
    rsb r12, r12, #32
    asr r10, r10, r12
    asr r11, r11, r12
    mul r6, r6, r10             @ r5 dx, r6 dy
    mls r6, r11, r4, r6
    mul r3, r3, r11
    mls r3, r10, r5, r3
    lsls r7, #16
    times_short r5, r6, r7, r4
    times_short r6, r3, r7, r4
    and r3, r1, #31             @ r4 back
    asrs r4, r5, #5
    muls r4, r3
    and r3, r2, #31
    asrs r7, r6, #5
    mla r4, r7, r3, r4
    adds r7, r8, r12
    bpl 2f
    rsbs r7, r7, #0
    asrs r4, r7
    asrs r5, r7
    asrs r6, r7
1:  sub r4, r9, r4              @ origin
    asrs r1, #5
    mls r4, r1, r5, r4
    asrs r2, #5
    mls r4, r2, r6, r4
    stm r0, {{r4-r6}}
    pop {{r4-r11, pc}}
2:  lsls r4, r7
    lsls r5, r7
    lsls r6, r7
    b 1b
