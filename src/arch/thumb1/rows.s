@ The rows of a scan. A body follows, which goes to 10 for the next row or to 19 to return.
@ In: r0 outline, r1 target, r2 depth, r3 the colour, its gradient, or room for runs.
@
@ r6, r7    left and right edge       r8, r11   depth: dx, and its value at column 0
@ lr        width                     r9, r12   colour: likewise. For runs: the next one, and y
@ sp + 0    the row's colours         + 4       those of the row at which to stop
@ + 8, 12   the edges' slopes         + 16, 20  what a row adds to r11 and r12
@ + 24      depths - 2 * colours      + 28      the colours of the row after the last
@ + 32      outline                   + 36      the end of the room for runs
    push {{r4-r7, lr}}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {{r4-r7}}
    sub sp, #40
    ldr r7, [r0, #16]
.if {gouraud}
    ldm r3, {{r3-r5}}
    mov r9, r4
    str r5, [sp, #20]
    muls r5, r7
    adds r3, r5
    ldr r4, 18f
    mov r10, r4
.elseif {runs}
    mov r9, r3
    movs r4, #{runs}
    lsls r4, #4
    adds r4, r3
    str r4, [sp, #36]
    movs r4, #1
    str r4, [sp, #20]
    movs r3, r7
.endif
    mov r12, r3
    ldm r2, {{r2-r4}}
    mov r8, r3
    str r4, [sp, #16]
    muls r7, r4
    adds r2, r7
    mov r11, r2
    ldm r1, {{r1-r3}}
    mov lr, r3
    subs r2, r1
    subs r2, r1
    str r2, [sp, #24]
.if {runs} == 0
    subs r1, #32                @ The unrolled loop starts 16 pixels before a span's end.
.endif
    ldm r0!, {{r4-r7}}
    str r5, [sp, #8]
    str r7, [sp, #12]
    movs r7, r6
    movs r6, r4
    ldm r0!, {{r2, r4, r5}}
    str r0, [sp, #32]
    lsls r3, #1
    muls r5, r3
    adds r5, r1
    str r5, [sp, #28]
    muls r2, r3
    adds r0, r2, r1
    muls r4, r3
    adds r1, r4
    str r1, [sp, #4]
    b 11f

12: ldr r1, [sp, #28]           @ The bottom, or else the change of edge.
    cmp r0, r1
    beq 19f
    str r1, [sp, #4]
    ldr r1, [sp, #32]
    ldm r1, {{r1-r3}}
    cmp r3, #0
    bne 1f
    movs r6, r1
    str r2, [sp, #8]
    b 13f
1:  movs r7, r1
    str r2, [sp, #12]
    b 13f
19: mov r0, r9
    add sp, #40
    pop {{r4-r7}}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {{r4-r7, pc}}
    .p2align 2
18: .word {channels}
14: movs r3, #0
    b 15f
16: mov r1, lr
    b 17f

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
11: str r0, [sp]
    cmp r0, r1
    beq 12b
13: asrs r3, r6, #16
    bmi 14b
15: asrs r1, r7, #16
    cmp r1, lr
    bgt 16b
17: subs r5, r3, r1
    bge 10b
    mov r2, r8
    muls r2, r3
    add r2, r11
@ r0 the row's colours, r3 and r1 the span's start and end, r5 minus its length, r2 its first depth.
