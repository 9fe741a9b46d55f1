@ `Curves::follow` with DSP instructions: r0 is the curves, r1 and r2 the pixel, r3 the offset, and
@ the length is on the stack. Braces are doubled because Rust reads this as a format string.
@
@ From value to value, r8 is the shift, r9 the value and r10 the end of the values. r11 is the zeros,
@ r12 the growth above the reciprocal, and lr how many bends the offset adds to a value, above how
@ much steeper slopes are made.

@ `mul_reciprocal` of \value shifted by the zeros.
.macro divided value
    lsl \value, r11
    smlawb \value, \value, r12, \value
.endm

@ Shifts right by one more than the shift, to the nearest.
.macro rounded twice
    asr \twice, r8
    sub \twice, \twice, \twice, asr #1
.endm

    push {{r4-r11, lr}}
    ldm r0!, {{r4-r6, r8-r10}}
    mla r4, r1, r5, r4
    mla r4, r2, r6, r4
    cmp r4, #0
    it le
    movle r4, #1

    @ The leading zeros less one, and `reciprocal_q16`.
    lsls r4, #1
    fixel_wide_reciprocal r12, r11, r4, r6, r7, {reciprocals}

    divided r5
    pkhbt r12, r12, r5, lsl #3
    ldr r4, [sp, #36]
    smulbt r4, r4, r12
    asrs r4, #2
    muls r4, r4, r4
    mul lr, r3, r3
    sub lr, r3
    lsl lr, #15
    orr lr, lr, r4, lsr #17
    add r10, r9, r10, lsl #4
    cmp r9, r10
    beq 2f

    @ r5 is the value, r6 twice its slope, and r7 twice its bend.
1:  ldm r9!, {{r4-r7}}
    mla r5, r1, r6, r5
    mla r5, r2, r7, r5
    divided r5
    divided r6
    smulwt r7, r5, r12
    rsb r6, r7, r6, lsl #1
    smlawb r6, r6, lr, r6
    smulwt r7, r6, r12
    negs r7, r7
    add r6, r6, r7, asr #1
    asr r5, r8
    adds r5, r4
    rounded r6
    rounded r7

    @ `Ramp::skipped`.
    lsr r4, lr, #16
    mla r5, r7, r4, r5
    mla r5, r6, r3, r5
    mla r6, r7, r3, r6
    stm r0!, {{r5-r7}}
    cmp r9, r10
    bne 1b
2:  pop {{r4-r11, pc}}
    .ltorg

.purgem divided
.purgem rounded
