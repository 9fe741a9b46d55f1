@ In: r0 image, r1 and r2 the first run or path and their end, r3 the gradient or patch of runs.
@ r12 pixels, lr their end, r0 coordinates, r10 their step, r11 its bend (or the gradient's dy),
@ r4 mask, r5 gather, r6 shift, r7 colours, r8 indices.
.set .Lsize, 16 - 2 * {affine} + .Ltexel
    push {{r0, r3-r11, lr}}
    ldm r0, {{r4-r8}}
.if {affine}
    ldm r3, {{r9-r11}}
.elseif {patch}
    ldr r11, [r3, #52]
.endif
    b 3f

1:
.if {affine}
    ldm r1!, {{r0, r3, r12, lr}}
    mla r0, r10, r0, r9
    mla r0, r11, lr, r0
.elseif {patch}
    ldm r1!, {{r0, r3, r12, lr}}
    add r0, r0, r3, lsr #1      @ r0 and lr the middle; r4 R, r5 and r6 N
    ldr r9, [sp, #4]
    .irp value, r4, r5, r6
    ldm r9!, {{\value, r7, r8}}
    mla \value, r7, r0, \value
    mla \value, r8, lr, \value
    .endr
    asrs r4, #16
    asrs r5, #6
    asrs r6, #6
    ldm r9, {{r0, r7, r8, r9}}  @ r10 step
    add lr, r4, r0
    mul r7, r7, lr
    mla r7, r5, r0, r7
    mul r8, r8, lr
    mla r8, r6, r0, r8
    add r8, #0x8000
    bfc r8, #0, #16
    asrs r7, #16
    adc r10, r8, r7
    muls r5, r4                 @ r0 value
    muls r6, r4
    bfc r6, #0, #16
    add r0, r6, r5, lsr #16
    add r0, r9
    lsrs r4, r3, #1             @ Back to the start, by the step that it has there.
    mls r10, r11, r4, r10
    mls r0, r10, r4, r0
    subs r5, r4, #1
    muls r5, r4
    lsrs r5, #1
    mls r0, r11, r5, r0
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
.purgem texel
