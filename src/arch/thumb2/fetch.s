@ In: r0 image, r1 and r2 the first run or path and their end, r3 the gradient or patch of runs.
@ r12 pixels, lr their end, r0 coordinates, r10 their step, r11 its bend (or the gradient's dy),
@ r4 mask, r5 gather, r6 shift, r7 colours, r8 indices.

@ From `N'` and `N`, to the slope and the value.
.macro slope change, value
    mul \change, \change, r4
    asrs r7, \value, #8
    mls \change, r7, r0, \change
    asrs \value, #4
    muls \value, r4
.endm

@ The last shift's carry rounds.
.macro pack u, v, bits
    add \v, #1 << (\bits - 1)
    asr \v, #\bits
    asrs \u, #\bits
    adc \u, \u, \v, lsl #16
.endm

.set .Lsize, 16 - 2 * {affine} + .Ltexel
    push {{r0, r3-r11, lr}}
    ldm r0, {{r4-r8}}
.if {affine}
    ldm r3, {{r9-r11}}
.endif
    b 3f

1:
.if {affine}
    ldm r1!, {{r0, r3, r12, lr}}
    mla r0, r10, r0, r9
    mla r0, r11, lr, r0
.elseif {patch}
    ldm r1!, {{r0, r3, r12, lr}}
    add r0, r0, r3, lsr #1      @ r0 and lr the middle; r4 Q, r5 and r6 N
    ldr r9, [sp, #4]
    .irp value, r4, r5, r6
    ldm r9!, {{\value, r7, r8}}
    mla \value, r7, r0, \value
    mla \value, r8, lr, \value
    .endr
    ubfx r4, r4, #20, #10       @ r4 R, lr growth, r0 fall
    ldr r7, ={inverses}
    ldrh r4, [r7, r4, lsl #1]
    ldm r9, {{r0, r8-r10}}
    muls r0, r4
    asr lr, r0, #16
    asrs r0, #12
    muls r0, r4
    asrs r0, #16
    slope r8, r5
    slope r9, r6
    bfc r6, #0, #16             @ r0 value, r4 half
    add r0, r6, r5, lsr #16
    add r0, r10
    lsrs r4, r3, #1
    mul r5, lr, r4
    muls r5, r4
    asrs r5, #14
    adcs r5, #0
    beq 4f
    asr r5, r8, #16             @ r5 and r6 sag, and then r5 minus the bend
    mul r5, r5, lr
    sub r8, r5
    asr r6, r9, #16
    mul r6, r6, lr
    sub r9, r6
    pack r5, r6, 15
    subs r6, r4, #1             @ Back to the start, by the step that it has there.
    muls r6, r4
    lsrs r6, #1
    mla r0, r5, r6, r0
4:  rsb r11, r5, #0
    pack r8, r9, 16
    mla r10, r5, r4, r8
    mls r0, r10, r4, r0
    ldr r4, [sp]
    ldm r4, {{r4-r8}}
.else
    ldm r1!, {{r3, r12}}
    ldm r1!, {{r0, r10, r11, lr}}
    bfi r0, lr, #16, #16
    ldm r1!, {{r9, lr}}
    add r10, r10, r9, lsl #16
    add r11, r11, lr, lsl #16
.endif
    add lr, r12, r3, lsl #1
    and r3, #7
    tbb [pc, r3]
    .irp skipped, 0, 7, 6, 5, 4, 3, 2, 1
    .byte 4 + .Lsize / 2 * \skipped
    .endr
2:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 2b + .Lsize * \at
    and r3, r0, r4
    muls r3, r5
    lsrs r3, r6
    texel r3, r7, r8
    strh r3, [r12], #2
    add r0, r10
.if {affine} == 0
    add r10, r11
.endif
    .endr
    cmp r12, lr
    bne 2b
3:  cmp r1, r2
    bne 1b
    pop {{r0, r3-r11, pc}}
    .ltorg
.purgem texel
.purgem slope
.purgem pack
