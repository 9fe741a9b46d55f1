@ In: r0 the gradient to set, r1 solver, r2 colours.
@ The weights of b and c: r9 and r10 at the middle, r8 and r6 by x, r7 and r5 by y.

@ Makes `room` in a sum and adds a channel's change for two weights. The shift's carry rounds it.
.macro change sum, bits, room, of_b, of_c
    mul r4, r1, \of_b
    mla r4, r3, \of_c, r4
    asrs r4, #16 - \bits
.if \room
    adc \sum, r4, \sum, lsl #\room
.else
    adc \sum, r4, #0
.endif
.endm

.macro channel byte, bits, room
    ldrb r0, [r2, #\byte]
    ldrb r1, [r2, #\byte + 4]
    ldrb r3, [r2, #\byte + 8]
    subs r1, r0
    subs r3, r0
    change r11, \bits, \room, r9, r10
    add r11, r11, r0, lsl #\bits
    add r11, #1 << (\bits - 1)
    change r12, \bits, \room, r8, r6
    change lr, \bits, \room, r7, r5
.endm

    push {{r0, r1, r4-r11, lr}}
    ldm r1, {{r3-r10}}
    ldrd r0, r1, [r1, #40]
    rsbs r1, r1, #0
    rsb r3, r3, r9, lsl #5
    rsb r4, r4, r10, lsl #5
    rsbs r6, r6, #0
    rsbs r7, r7, #0
    .irp rate, r5, r6, r7, r8
    mul \rate, \rate, r0
    asr \rate, \rate, r1
    .endr
    mul r9, r8, r3
    mla r9, r7, r4, r9
    asr r9, #5
    mul r10, r6, r3
    mla r10, r5, r4, r10
    asr r10, #5
    channel 2, 3, 0
    channel 0, 2, 10
    channel 1, 3, 11
    pop {{r0, r1}}
    ldrd r1, r2, [r1, #24]
    mls r11, r1, r12, r11
    mls r11, r2, lr, r11
    stm r0, {{r11, r12, lr}}
    pop {{r4-r11, pc}}
.purgem change
.purgem channel
