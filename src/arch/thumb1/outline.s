@ In: r0 the outline to set, r1 solver, r2 and r3 the start and end of the rows.

@ From r3 height, r2 width, r4 x << 16 and r5 the way down to the row: r5 x, r3 slope.
.macro edge
    lsls r3, #2
    ldr r3, [r7, r3]
    uxth r6, r3
    muls r6, r2
    asrs r6, #16
    asrs r3, #16
    muls r3, r2
    adds r3, r6
    subs r3, #1
    muls r5, r3
    adds r5, r4
    asrs r5, #5
    add r5, lr
.endm

    push {{r4-r7, lr}}
    ldr r7, =0xffff
    mov lr, r7
    ldr r4, [r1, #4]            @ r2 top, r3 bottom, r5 turn
    adds r7, r4, #7
    adds r7, #24
    asrs r5, r7, #5
    cmp r5, r2
    ble 1f
    movs r2, r5
1:  ldr r5, [r1, #20]
    adds r5, r7
    asrs r5, #5
    cmp r5, r3
    bge 1f
    movs r3, r5
1:  cmp r3, r2
    blt 3f
2:  ldr r6, [r1, #12]
    adds r5, r6, r7
    asrs r5, #5
    cmp r5, r2
    blt 4f
    cmp r5, r3
    bgt 5f
1:  str r2, [r0, #16]
    str r5, [r0, #20]
    str r3, [r0, #24]
    lsls r2, #5
    subs r2, r4
    mov r12, r2
    ldr r7, ={inverse_heights}

    lsls r5, #5                 @ The lower edge.
    subs r5, r4
    subs r5, r6
    ldr r3, [r1, #20]
    subs r3, r6
    ldr r6, [r1, #8]
    ldr r4, [r1]
    adds r4, r6
    lsls r4, #16
    ldr r2, [r1, #16]
    subs r2, r6
    edge
    str r5, [r0, #28]
    str r3, [r0, #32]

    ldm r1!, {{r2-r4, r6}}      @ The upper edge.
    movs r3, r6
    lsls r6, r2, #16
    movs r2, r4
    movs r4, r6
    mov r5, r12
    edge
    ldr r6, [r1, #20]
    mvns r6, r6
    lsrs r6, #31
    str r6, [r0, #36]
    lsls r6, #3
    adds r2, r0, r6
    subs r0, r6
    str r5, [r2]
    str r3, [r2, #4]

    ldm r1!, {{r2, r3}}         @ The long edge.
    mov r5, r12
    edge
    str r5, [r0, #8]
    str r3, [r0, #12]
    pop {{r4-r7, pc}}

3:  movs r3, r2
    b 2b
4:  movs r5, r2
    b 1b
5:  movs r5, r3
    b 1b
    .ltorg
.purgem edge
