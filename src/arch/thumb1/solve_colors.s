@ In: r0 the gradient to set, r1 solver, r2 colours.
@ The weights of b and c: r12 and lr by x, and on the stack at the middle and by y.

@ Adds a channel's change for two weights to a sum. The shift's carry rounds it.
.macro change sum, bits, load, of_b, of_c
    \load r6, \of_b
    muls r6, r0
    \load r7, \of_c
    muls r7, r1
    adds r6, r7
    asrs r6, #16 - \bits
    adcs \sum, r6
.endm

    push {{r0, r1, r4-r7, lr}}
    ldr r0, [r1, #44]
    rsbs r0, r0, #0
    ldr r3, [r1, #40]
    adds r1, #8
    ldm r1!, {{r4-r7}}
    rsbs r5, r5, #0
    rsbs r6, r6, #0
    .irp rate, r4, r5, r6, r7   @ cy, cx, by, bx
    muls \rate, r3
    asrs \rate, r0
    .endr
    mov r12, r7
    mov lr, r5
    push {{r4, r6}}
    ldm r1!, {{r0, r3}}
    subs r1, #32
    lsls r0, #5
    lsls r3, #5
    push {{r2}}
    ldm r1, {{r1, r2}}
    subs r0, r1
    subs r3, r2
    pop {{r2}}
    muls r7, r0
    muls r6, r3
    adds r7, r6
    asrs r7, #5
    muls r5, r0
    muls r4, r3
    adds r5, r4
    asrs r5, #5
    push {{r5, r7}}

    movs r3, #0                 @ r3 value, r4 dx, r5 dy
    movs r4, #0
    movs r5, #0
.macro channel byte, bits, room
.if \room
    lsls r3, #\room
    lsls r4, #\room
    lsls r5, #\room
.endif
    ldrb r6, [r2, #\byte]
    ldrb r0, [r2, #\byte + 4]
    ldrb r1, [r2, #\byte + 8]
    subs r0, r6
    subs r1, r6
    lsls r6, #\bits
    adds r6, #1 << (\bits - 1)
    adds r3, r6
    change r3, \bits, ldr, "[sp, #4]", "[sp]"
    change r4, \bits, mov, r12, lr
    change r5, \bits, ldr, "[sp, #12]", "[sp, #8]"
.endm
    channel 2, 3, 0
    channel 0, 2, 10
    channel 1, 3, 11

    add sp, #16
    pop {{r0, r1}}
    ldr r2, [r1, #24]
    muls r2, r4
    subs r3, r2
    ldr r2, [r1, #28]
    muls r2, r5
    subs r3, r2
    stm r0!, {{r3-r5}}
    pop {{r4-r7, pc}}
.purgem change
.purgem channel
