@ In: r0 image, r1 and r2 the first run or path and their end, r3 the gradient or patch of runs.
@ r0 pixels, r10 their end, r2 coordinates, r3 their step, r9 its bend (or the gradient's origin),
@ r8 mask, r4 gather, r5 shift, r6 colours, r7 indices, r12 and lr the next item and the end.

@ From `N'` and `N`, to the slope and the value.
.macro slope change, value
    muls \change, r5
    asrs r1, \value, #8
    muls r1, r4
    subs \change, r1
    asrs \value, #4
    muls \value, r5
.endm

@ Each shift's carry rounds. r1 is zero.
.macro pack to, u, v, bits
    asrs \v, #\bits
    adcs \v, r1
    lsls \v, #16
    asrs \to, \u, #\bits
    adcs \to, \v
.endm

@ Sets r10, and r11 and r0 so as to skip some of the first eight. It spoils r2 and `spare`.
.macro skip_to length, pixels, spare
    lsls r2, \length, #1
    adds r2, \pixels
    mov r10, r2
    rsbs r2, \length, #0
    lsls r2, #29
    lsrs r2, #28
    subs r0, \pixels, r2
    movs \spare, #.Lsize / 2
    muls r2, \spare
    mov r11, r2
.endm

@ Sets the pixels from r0 on, and goes to the next item if there is one.
.macro pixels bends
.if {patch}
    add r1, sp, #8
    ldm r1!, {{r4-r7}}
.endif
    add pc, r11
    nop
2:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 2b + (12 + 2 * (\bends) + .Ltexel) * \at
    mov r1, r8
    ands r1, r2
    muls r1, r4
    lsrs r1, r5
    texel r1, r6, r7
    strh r1, [r0, #2 * \at]
    adds r2, r3
.if \bends
    add r3, r9
.endif
    .endr
    adds r0, #16
    cmp r0, r10
    bne 2b
.if {patch} == 0
    movs r1, #32 - 16 * {affine}
    add r12, r1
.endif
    cmp r12, lr
    beq 7f
    b 1b
7:
.endm

.set .Lsize, 14 - 2 * ({affine} + {patch}) + .Ltexel
    mov r12, r1
    mov lr, r2
    ldm r0!, {{r2, r4-r7}}
    mov r8, r2
.if {affine}
    ldm r3, {{r0, r2, r3}}
    mov r9, r0
.endif
.if {patch}
    ldr r2, ={inverses}
    push {{r2-r7}}
.else
    push {{r2, r3}}
.endif
    cmp r12, lr
    bne 1f
    b 3f

1:
.if {patch}
    mov r0, r12
    ldm r0!, {{r1, r3-r5}}
    mov r12, r0
    skip_to r3, r4, r4
    lsrs r3, #1
    adds r1, r3                 @ r1 and r5 the middle; r4 Q, r2 and r3 N
    push {{r0, r3}}
    ldr r0, [sp, #12]
    .irp value, r4, r2, r3
    ldm r0!, {{\value, r6, r7}}
    muls r6, r1
    muls r7, r5
    adds \value, r6
    adds \value, r7
    .endr
    lsls r4, #2                 @ r5 R, r9 growth, r4 fall
    lsrs r4, #22
    lsls r4, #1
    ldr r6, [sp, #8]
    ldrh r5, [r6, r4]
    ldm r0!, {{r4, r6, r7}}
    muls r4, r5
    asrs r1, r4, #16
    mov r9, r1
    asrs r4, #12
    muls r4, r5
    asrs r4, #16
    slope r6, r2
    slope r7, r3
    lsrs r2, #16                @ r2 value
    lsrs r3, #16
    lsls r3, #16
    adds r2, r3
    ldr r1, [r0]
    adds r2, r1
    pop {{r0, r5}}              @ r5 half
    mov r4, r9
    movs r1, #0
    movs r3, r5
    muls r3, r5
    muls r3, r4
    asrs r3, #14
    adcs r3, r1
    beq 5f
    b 6f
5:  pack r3, r6, r7, 16         @ Most runs have no bend.
    muls r5, r3
    subs r2, r5
    pixels 0
    b 3f
6:  asrs r3, r6, #16            @ r3 and r4 sag, and then r3 minus the bend
    muls r3, r4
    subs r6, r3
    asrs r1, r7, #16
    muls r4, r1
    subs r7, r4
    movs r1, #0
    pack r3, r3, r4, 15
    subs r4, r5, #1             @ Back to the start, by the step that it has there.
    muls r4, r5
    lsrs r4, #1
    muls r4, r3
    adds r2, r4
    rsbs r4, r3, #0
    mov r9, r4
    muls r3, r5
    pack r6, r6, r7, 16
    adds r3, r6
    muls r5, r3
    subs r2, r5
    mov r1, r11                 @ Each pixel that is skipped has two more bytes here.
    movs r4, #(511 + .Lsize) / .Lsize
    muls r1, r4
    lsrs r1, #8
    add r11, r1
.else
    mov r1, r12
    ldr r3, [r1, #4 * {affine}]
    ldr r0, [r1, #4 * {affine} + 4]
    skip_to r3, r0, r3
.endif
.if {affine}
    ldr r2, [r1, #12]
    ldr r3, [sp, #4]
    muls r2, r3
    add r2, r9
    ldr r1, [r1]
    ldr r3, [sp]
    muls r1, r3
    adds r2, r1
.elseif {patch} == 0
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
    pixels 1 - {affine}

3:  add sp, #8 + 16 * {patch}
    leave
    .ltorg
.purgem texel
.purgem pixels
.purgem slope
.purgem pack
.purgem skip_to
