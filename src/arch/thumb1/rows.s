@ The rows of a scan. A body follows, which goes to 10 for the next row or to 19 to return.
@ In: r0 solver, r1 target, r2 the colour, the corners' colours, or room for runs; r3 what is skipped.
@
@ r6, r7    left and right edge       r8, r11   depth: dx, and its value at column 0
@ lr        width                     r9, r12   colour: likewise. For runs: the next one, and y
@ sp + 0    the row's colours         + 4       those of the row at which to stop
@ + 8, 12   the edges' slopes         + 16, 20  what a row adds to r11 and r12
@ + 24      depths - 2 * colours      + 28      the colours of the row after the last
@ + 32      solver                    + 36      the end of the room for runs
@ + 40      the lower edge's top row  + 44, 48  the columns and bits that are skipped

@ From r2 width, r3 height, r4 `x + 32 << 11` less one and r5 the way down to the row: r5 x, r3 slope.
.macro edge long, back
    lsrs r1, r3, #8
    cmp r1, #{short_edge} >> 8
    bhs \long
    lsls r3, #2
    ldr r1, 17f
    ldr r3, [r1, r3]
    uxth r1, r3
    muls r1, r2
    asrs r1, #16
    asrs r3, #16
    muls r3, r2
    adds r3, r1
\back:
    subs r3, #1
    muls r5, r3
    asrs r5, #5
    adds r5, r4
.endm

.macro long_slope
    mov r1, r12
    push {{r0-r2, lr}}
    movs r0, r2
    movs r1, r3
    bl {long_slope}
    movs r3, r0
    pop {{r0-r2}}
    mov r12, r1
    pop {{r1}}
    mov lr, r1
.endm

    sub sp, #52
    str r0, [sp, #32]
.if {gouraud}
    str r1, [sp, #36]
    solve_colors
    ldr r1, 18f
    mov r10, r1
    ldr r1, [sp, #36]
.elseif {runs}
.if {reads}
    ldm r3, {{r3, r4}}
    str r3, [sp, #44]
    str r4, [sp, #48]
.endif
    mov r9, r2
    movs r4, #{runs}
    lsls r4, #4
    adds r4, r2
    str r4, [sp, #36]
    movs r4, #1
    str r4, [sp, #20]
.else
    mov r12, r2
.endif
    ldm r1, {{r1-r3, r6, r7}}
    mov lr, r3
    subs r2, r1
    subs r2, r1
.if {gouraud} + {runs}
    str r2, [sp, #24]
.else
    mov r10, r2
.endif
.if {runs} == 0
    subs r1, #32                @ The unrolled loop starts 16 pixels before a span's end.
.endif
    ldr r4, [r0, #4]            @ r6 top, r7 bottom, r5 turn
    adds r4, #31
    asrs r5, r4, #5
    cmp r5, r6
    ble 1f
    movs r6, r5
1:  ldr r5, [r0, #20]
    adds r5, r4
    asrs r5, #5
    cmp r5, r7
    bge 1f
    movs r7, r5
1:  ldr r5, [r0, #12]
    adds r5, r4
    asrs r5, #5
    cmp r5, r6
    blt 24f
    cmp r5, r7
    bgt 25f
20: str r5, [sp, #40]
    lsls r3, #1
    muls r7, r3
    adds r7, r1
    str r7, [sp, #28]
    muls r5, r3
    adds r5, r1
    str r5, [sp, #4]
    muls r3, r6
    adds r3, r1
    str r3, [sp]
    subs r7, r5, r3             @ r7 is zero if there is no upper edge.
    ldr r3, [r0, #56]
    str r3, [sp, #16]
    muls r3, r6
    ldr r1, [r0, #48]
    adds r1, r3
    mov r11, r1
    ldr r1, [r0, #52]
    mov r8, r1
.if {gouraud}
    ldr r3, [sp, #20]
    muls r3, r6
    add r12, r3
.elseif {runs}
    mov r12, r6
.endif
    lsls r6, #5                 @ The long edge, on both sides.
    adds r6, #31
    subs r6, r4
    movs r5, r6
    ldr r4, [r0]
    adds r4, #32
    lsls r4, #11
    subs r4, #1
    ldr r2, [r0, #16]
    ldr r3, [r0, #20]
    edge 26f, 21
    str r3, [sp, #8]
    str r3, [sp, #12]
    movs r1, r7
    movs r7, r5
    movs r5, r6
    movs r6, r7
    ldr r2, [r0, #8]
    ldr r3, [r0, #12]
    cmp r1, #0
    bne 22f
    ldr r0, [sp]
    b 12f

24: movs r5, r6                 @ An outline may have no rows, which leaves all three the same.
    cmp r5, r7
    ble 20b
25: movs r5, r7
    cmp r5, r6
    bge 20b
    b 19f
26: long_slope
    b 21b
27: long_slope
    b 23f
19: mov r0, r9
    add sp, #52
    leave

12: ldr r1, [sp, #28]           @ The bottom, or else the lower edge.
    cmp r0, r1
    beq 19b
    str r1, [sp, #4]
    ldr r0, [sp, #32]
    ldm r0!, {{r1-r4}}
    ldr r5, [sp, #40]
    lsls r5, #5
    subs r5, r2
    subs r5, r4
    ldr r2, [r0]
    subs r2, r3
    adds r1, r3
    ldr r3, [r0, #4]
    subs r3, r4
    subs r0, #16
    adds r1, #32
    lsls r4, r1, #11
    subs r4, #1
22: edge 27b, 23
    ldr r1, [r0, #36]
    ldr r0, [sp]
    cmp r1, #0
    bge 1f
    movs r6, r5
    str r3, [sp, #8]
    b 13f
1:  movs r7, r5
    str r3, [sp, #12]
    b 13f
    .p2align 2
17: .word {inverse_heights}
18: .word {channels}
.if {runs} == 0
29: b 4f                        @ For a long span, whose code is out of a branch's reach.
.endif
14: movs r3, #0
    b 15f
16: mov r1, lr
    b 28f

10: mov r0, sp
    ldm r0, {{r0-r5}}
    adds r6, r2
    adds r7, r3
    add r11, r4
.if {gouraud} + {runs}
    add r12, r5
.endif
    add r0, lr
    add r0, lr
    str r0, [sp]
    cmp r0, r1
    beq 12b
13: asrs r3, r6, #16
    bmi 14b
15: asrs r1, r7, #16
    cmp r1, lr
    bgt 16b
28: subs r5, r3, r1
    bge 10b
    mov r2, r8
    muls r2, r3
    add r2, r11
@ r0 the row's colours, r3 and r1 the span's start and end, r5 minus its length, r2 its first depth.
.purgem edge
.purgem long_slope
.purgem solve_colors
.purgem channel
.purgem change
