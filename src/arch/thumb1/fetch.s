@ In: r0 image, r1 and r2 the first run or path and their end, r3 the gradient or patch of runs.
@ r0 pixels, r10 their end, r2 coordinates, r3 their step, r9 its bend (or the gradient's origin),
@ r8 mask, r4 gather, r5 shift, r6 colours, r7 indices, r12 and lr the next item and the end.
.set .Lsize, 14 - 2 * {affine} + .Ltexel
.set .Lruns, {affine} + {patch}
    mov r12, r1
    mov lr, r2
.if {affine}
    ldm r3, {{r1-r3}}
    mov r9, r1
.elseif {patch}
    ldr r1, [r3, #52]
    mov r9, r1
    adds r2, r0, #4
.endif
    push {{r2, r3}}
    ldm r0!, {{r1, r4-r7}}
    mov r8, r1
    cmp r12, lr
    bne 1f
    b 3f

1:  mov r1, r12
    ldr r3, [r1, #4 * .Lruns]
    ldr r0, [r1, #4 * .Lruns + 4]
.if {patch}
    lsrs r4, r3, #1
.endif
    lsls r2, r3, #1
    adds r2, r0
    mov r10, r2
    rsbs r3, r3, #0             @ Skip so many of the first eight.
    lsls r3, #29
    lsrs r3, #28
    subs r0, r3
    movs r2, #.Lsize / 2
    muls r3, r2
    mov r11, r3
.if {affine}
    ldr r2, [r1, #12]
    ldr r3, [sp, #4]
    muls r2, r3
    add r2, r9
    ldr r1, [r1]
    ldr r3, [sp]
    muls r1, r3
    adds r2, r1
.elseif {patch}
    push {{r0, r4}}
    ldr r0, [r1]                @ r1 and r4 the middle; r5 R, r2 and r3 N
    ldr r2, [r1, #12]
    adds r1, r0, r4
    movs r4, r2
    ldr r0, [sp, #12]
    .irp value, r5, r2, r3
    ldm r0!, {{\value, r6, r7}}
    muls r6, r1
    muls r7, r4
    adds \value, r6
    adds \value, r7
    .endr
    asrs r5, #16
    asrs r2, #6
    asrs r3, #6
    ldm r0!, {{r1, r6, r7}}     @ r6 step
    adds r4, r5, r1
    muls r6, r4
    muls r7, r4
    movs r4, r1
    muls r4, r2
    adds r6, r4
    muls r1, r3
    adds r7, r1
    movs r4, #0
    asrs r7, #16
    adcs r7, r4
    lsls r7, #16
    asrs r6, #16
    adcs r6, r7
    muls r2, r5                 @ r2 value
    muls r3, r5
    lsrs r2, #16
    lsrs r3, #16
    lsls r3, #16
    adds r2, r3
    ldr r1, [r0]
    adds r2, r1
    pop {{r0, r1}}              @ Back to the start, by the step that it has there.
    mov r4, r9
    muls r4, r1
    subs r3, r6, r4
    subs r5, r1, #1
    muls r5, r1
    lsrs r5, #1
    mov r4, r9
    muls r4, r5
    subs r2, r4
    muls r1, r3
    subs r2, r1
    ldr r1, [sp]
    ldm r1!, {{r4-r7}}
.else
    ldr r2, [r1, #28]
    ldr r3, [r1, #16]
    lsls r2, #16
    adds r2, r3
    mov r9, r2
    ldr r3, [r1, #24]
    ldr r2, [r1, #12]
    lsls r3, #16
    adds r3, r2
    ldr r2, [r1, #20]
    ldrh r1, [r1, #8]
    lsls r2, #16
    adds r2, r1
.endif
    add pc, r11
    nop
2:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 2b + .Lsize * \at
    mov r1, r8
    ands r1, r2
    muls r1, r4
    lsrs r1, r5
    texel r1, r6, r7
    strh r1, [r0, #2 * \at]
    adds r2, r3
.if {affine} == 0
    add r3, r9
.endif
    .endr
    adds r0, #16
    cmp r0, r10
    bne 2b
    movs r1, #32 - 16 * .Lruns
    add r12, r1
    cmp r12, lr
    beq 3f
    b 1b

3:  add sp, #8
    leave
.purgem texel
