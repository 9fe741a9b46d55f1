@ The rows of a scan. A body follows, which goes to 10 for the next row or to 19 to return.
@ In: r0 outline, r1 target, r2 depth, r3 the colour, its gradient, or room for runs.
@
@ r6, r7    left and right edge       r8, r11   depth: dx, and its value at column 0
@ r10, lr   the row's colours, width  r9, r12   colour: likewise. For runs: the next one, and y
@ sp + 0, 4 the edges' slopes         + 8, 12   what a row adds to r11 and r12
@ + 16      r10 at the row to stop at + 20      depths - 2 * colours
@ + 24      r10 after the last row    + 28      outline
@ + 32      the room for runs
    push {{r3-r11, lr}}
    ldm r1, {{r1, r5, lr}}
    sub r5, r5, r1, lsl #1
.if {runs} == 0
    subs r1, #32                @ The unrolled loop starts 16 pixels before a span's end.
.endif
    ldr r7, [r0, #16]
    ldrd r4, r6, [r0, #20]
    add r10, lr, lr
    mla r4, r4, r10, r1
    mla r6, r6, r10, r1
    mla r10, r7, r10, r1
    ldr r11, [r2]
    ldrd r8, r2, [r2, #4]
    mla r11, r2, r7, r11
.if {gouraud}
    ldr r12, [r3]
    ldrd r9, r3, [r3, #4]
    mla r12, r3, r7, r12
.elseif {runs}
    mov r9, r3
    mov r12, r7
    movs r3, #1
.else
    mov r12, r3
.endif
    mov r7, r0
    ldrd r0, r1, [r7, #4]
    push {{r0-r7}}
    ldr r0, [r7, #12]
    str r0, [sp, #4]
    ldr r6, [r7]
    mov r7, r1
.if {gouraud}
    ldr r5, 18f
.endif
    b 11f

12: ldrd r4, r0, [sp, #24]      @ The bottom, or else the change of edge.
    cmp r10, r4
    beq 19f
    str r4, [sp, #16]
    ldrd r1, r2, [r0, #28]
    ldr r3, [r0, #36]
    cbnz r3, 1f
    mov r6, r1
    str r2, [sp]
    b 13f
1:  mov r7, r1
    str r2, [sp, #4]
    b 13f
19: mov r0, r9
    add sp, #36
    pop {{r4-r11, pc}}
    .p2align 2
18: .word {channels}
16: mov r0, lr
    b 17f

10: ldm sp, {{r0-r4}}
    add r6, r0
    add r7, r1
    add r11, r2
.if {gouraud} + {runs}
    add r12, r3
.endif
    add r10, r10, lr, lsl #1
11: cmp r10, r4
    beq 12b
13: usat r3, #15, r6, asr #16
    asrs r0, r7, #16
    cmp r0, lr
    bgt 16b
17: subs r4, r0, r3
    ble 10b
    mla r2, r3, r8, r11
@ r3 and r0 the span's start and end, r4 its length, r2 its first depth.
