@ The rows of a scan. A body follows, which goes to 10 for the next row or to 19 to return.
@ In: r0 solver, r1 target, r2 the colour, the corners' colours, or room for runs; r3 what is skipped.
@
@ r6, r7    left and right edge       r8, r11   depth: dx, and its value at column 0
@ r10, lr   the row's colours, width  r9, r12   colour: likewise. For runs: the next one, and y
@ sp + 0, 4 the edges' slopes         + 8, 12   what a row adds to r11 and r12
@ + 16      r10 at the row to stop at + 20      depths - 2 * colours
@ + 24      r10 after the last row    + 28      the row where the lower edge starts
@ + 32      solver                    + 40      the room for runs
@ + 44, 36  the columns and bits that are skipped

@ From r2 width, r3 height, r1 x and r4 the way down to the row: r2 x, r3 slope.
.macro edge long, back
    cmp r3, #{short_edge}
    bhs \long
    ldr r5, 17f
    ldr r3, [r5, r3, lsl #2]
    lsls r2, #16
    smull r2, r3, r3, r2
\back:
    subs r3, #1
    mul r2, r3, r4
    movw r5, #0xffff
    add r2, r5, r2, asr #5
    add r2, r2, r1, lsl #11
.endm

@ `sdiv` does without {long_slope}.
.macro long_slope
    lsls r2, #16
    sdiv r3, r2, r3
.endm

    push {{r0-r11, lr}}
.if {gouraud}
    solve_colors
    mov r3, lr
.elseif {runs}
.if {reads}
    ldrd r3, r4, [r3]
    str r3, [sp, #12]
    str r4, [sp, #4]
.endif
    mov r9, r2
    movs r3, #1
.else
    mov r12, r2
.endif
    ldm r1, {{r1, r5, r6, r7, r8}}
    mov lr, r6
    sub r5, r5, r1, lsl #1
.if {runs} == 0
    subs r1, #32                @ The unrolled loop starts 16 pixels before a span's end.
.endif
    ldr r2, [r0, #4]            @ r11 top, r8 bottom, r7 turn
    adds r2, #31
    asr r11, r2, #5
    cmp r11, r7
    it lt
    movlt r11, r7
    ldr r4, [r0, #20]
    add r4, r2
    cmp r8, r4, asr #5
    it gt
    asrgt r8, r4, #5
    ldr r7, [r0, #12]
    add r7, r2
    asrs r7, #5
    cmp r7, r11
    blt 24f
    cmp r7, r8
    bgt 25f
20: lsls r6, #1
    mla r10, r11, r6, r1
    mla r4, r7, r6, r1
    mla r6, r8, r6, r1
    ldrd r8, r2, [r0, #52]
    push {{r0-r7}}
.if {gouraud}
    mla r12, r3, r11, r12
.elseif {runs}
    mov r12, r11
.endif
    ldrd r1, r4, [r0]           @ The long edge, on both sides.
    rsb r4, r4, r11, lsl #5
    ldr r3, [r0, #48]
    mla r11, r2, r11, r3
    ldrd r2, r3, [r0, #16]
    edge 26f, 21
    strd r3, r3, [sp]
    mov r6, r2
    mov r7, r2
    ldrd r2, r3, [r0, #8]
    ldr r5, [sp, #16]
    cmp r5, r10
    bne 22f

12: ldrd r5, r4, [sp, #24]      @ The bottom, or else the lower edge.
    cmp r10, r5
    beq 19f
    str r5, [sp, #16]
    ldr r0, [sp, #32]
    ldm r0, {{r1-r3, r5}}
    rsb r4, r2, r4, lsl #5
    subs r4, r5
    add r1, r3
    ldr r2, [r0, #16]
    subs r2, r3
    ldr r3, [r0, #20]
    subs r3, r5
22: edge 27f, 23
.if {gouraud}
    ldr r5, 18f
.endif
    ldr r1, [r0, #36]
    cmp r1, #0
    bge 1f
    mov r6, r2
    str r3, [sp]
    b 13f
1:  mov r7, r2
    str r3, [sp, #4]
    b 13f

24: mov r7, r11                 @ An outline may have no rows, which leaves all three the same.
    cmp r7, r8
    ble 20b
25: mov r7, r8
    cmp r7, r11
    bge 20b
    sub sp, #32
19: mov r0, r9
    add sp, #48
    pop {{r4-r11, pc}}
26: long_slope
    b 21b
27: long_slope
    b 23b
    .p2align 2
17: .word {inverse_heights}
18: .word {channels}
29: .word 4 << 21 | 2 << 11 | 4 @ Half a level of each.
16: mov r0, lr
    b 28f

10: ldm sp, {{r0-r4}}
    add r6, r0
    add r7, r1
    add r11, r2
.if {gouraud} + {runs}
    add r12, r3
.endif
    add r10, r10, lr, lsl #1
    cmp r10, r4
    beq 12b
13: usat r3, #15, r6, asr #16
    asrs r0, r7, #16
    cmp r0, lr
    bgt 16b
28: subs r4, r0, r3
    ble 10b
    mla r2, r3, r8, r11
@ r3 and r0 the span's start and end, r4 its length, r2 its first depth.
.purgem edge
.purgem long_slope
.purgem solve_colors
.purgem channel
.purgem change
