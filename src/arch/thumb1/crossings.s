@ In: r0 the crossings, r1 and r2 the first edge and their end; then lr is the next edge.
@ On the stack: 0 and 4 the depths of an edge's ends, 8 its inverse, 12 its lead, 16 the crossings,
@ 20 their recent edges, 24 the end of the edges, 28 a depth's address less twice its pixel's, 32 a
@ mark's less an eighth of that.

@ With r3 an edge's depth and tolerance, r5 the gap between the pixels and r6 the farther: leaves
@ unless the edge counts, and gives r5 the new crossing, r3 the old, and r6 their byte.
.macro judge down
    lsls r5, #4
    cmp r5, r10
    ble 1f
    mov r5, r10
    subs r3, r5
    subs r3, r5
1:  asrs r3, #8
    cmp r3, r6
    blt 14f
    lsls r5, r0, #12
    lsrs r6, r5, #4
    subs r5, r6
    lsrs r5, #28
    adds r5, #1
    ldrb r6, [r4, #4 - 4 * \down]
.if \down
    lsrs r3, r6, #4
.else
    lsls r3, r6, #28
    lsrs r3, #28
.endif
.endm

@ Adds r5 to the crossing.
.macro change down
.if \down
    lsls r5, #4
.endif
    adds r6, r5
    strb r6, [r4, #4 - 4 * \down]
.endm

.macro step down
    add r0, r8
.if \down
    adds r1, #2
.else
    adds r1, r2
.endif
    subs r7, #1
.endm

.macro advance down, next, loop=10
    step \down
    bne \loop\()b
9:  b 21\next
.endm

@ Goes to the next label 1 if the pair's colours may differ.
.macro compare down
    asrs r4, r0, #20
.if \down
    muls r4, r2
    adds r4, r1
    ldrh r6, [r4, r2]
.else
    lsls r4, #1
    adds r4, r1
    ldrh r6, [r4, #2]
.endif
    ldrh r5, [r4]
    eors r5, r6
    tst r5, r3
    bne 1f
.endm

@ Steps from label \loop to a pair with a contrast. Most edges have none, so the first is unrolled.
.macro seek down, next, loop
\loop: compare \down
.if \loop == 11
    step \down
    beq 9f
    compare \down
.endif
2:  advance \down, \next, \loop
3:  ldr r3, =0xe71c
    b 2b
1:  ldr r3, =0x8410
    tst r5, r3
    bne 1f
    eors r5, r6
    subs r5, r6
    lsrs r3, #2
    adds r5, r3
    ldr r3, =0xc618
    tst r5, r3
    beq 3b
1:
.endm

@ Counts in \count the steps of r12 that bring \value up to zero.
.macro steps_to_zero value, count, temporary
    movs \count, #0
    mov \temporary, r12
    lsls \temporary, #3
1:  adds \count, #8
    adds \value, \temporary
    bmi 1b
    subs \count, #8
    subs \value, \temporary
    bpl 2f
    mov \temporary, r12
1:  adds \count, #1
    adds \value, \temporary
    bmi 1b
2:
.endm

.macro newton length
    movs r2, \length
    mov r7, r12
    muls r2, r7
    negs r2, r2
    lsrs r2, #11
    lsrs r7, \length, #7
    muls r2, r7
    lsrs r2, #14
    adds \length, r2
.endm

.macro walk down, next, across, along, run, rise
    movs r5, \along             @ r5 the first step, r7 the end.
    adds r5, #31
    adds r7, r5, \run
    asrs r7, #5
    asrs r5, #5
    ldr r2, [r0, #36 + 20 * \down]
    cmp r7, r2
    ble 1f
    movs r7, r2
1:  lsls r2, r5, #5
    subs \along, r2, \along
    str \along, [sp, #12]
    lsrs r2, \run, #8
    cmp r2, #5
    bhs 4f
    ldr r2, ={inverse_heights}
    lsls \run, #2
    ldr \run, [r2, \run]
5:  str \run, [sp, #8]
    lsrs \run, #1
    muls \rise, \run
    asrs \rise, #11
    muls \along, \rise
    asrs \along, #5
    lsls \across, #15
    adds \across, \along
    ldr r2, [r0, #40 + 20 * \down]
    subs \across, r2
.if \down
    asrs r2, \rise, #11
    cmp r2, #0
    ble 1f
    adds \across, #64
1:
.endif
    negs r2, r5
    mov r9, r2
.if \down == 0                  @ The columns start at zero.
    ldr r2, [r0, #32]
    subs r2, r5
.endif
    ble 1f
    adds r5, r2
    muls r2, \rise
    adds \across, r2
1:  subs r7, r5                 @ r7 the count, r2 the limit, \along the last place.
    ble 3f
    ldr r2, [r0, #44 + 20 * \down]
    mov r8, \rise
    subs \along, r7, #1
    muls \along, \rise
    adds \along, \across
    cmp \across, r2
    bhs 6f
    cmp \along, r2
    blo 7f

6:  mov r10, \across            @ Trims the steps that are outside.
    subs r2, #1
    cmp \rise, #0
    bpl 1f
    negs \rise, \rise
    subs \across, r2, \across
    subs \along, r2, \along
1:  cmp \along, #0
    bmi 3f
    cmp \across, r2
    bgt 3f
    mov r12, \rise
    subs \along, r2, \along
    steps_to_zero \along, r2, \run
    subs r7, r2
    steps_to_zero \across, r2, \run
    adds r5, r2
    subs r7, r2
    ble 3f
    mov \across, r8
    muls \across, r2
    add \across, r10
    b 7f
3:  b 21\next

4:  mov r12, \run
    mov r11, r7
    ldr r2, ={inverse_heights} + 4
    lsrs \run, #5
    lsls \run, #2
    ldr \run, [r2, \run]
    lsrs \run, #5
    newton \run
    newton \run
    mov r7, r11
    b 5b

@ r0 across, r1 the line, r2 a row's bytes, r7 the steps left, r8 the slope. Until the first contrast
@ r9 is the steps in all. Then r9 is what sp + 32 has, r10 the
@ tolerance, and r12 + r7 * r11 the depth plus that.
7:  add r9, r5
    add r9, r7
    ldr r2, [r0, #16]
    lsls r2, #1
.if \down
    lsls r5, #1
.else
    muls r5, r2
.endif
    ldr r3, [r0, #48 + 20 * \down]
    movs r0, \across
    adds r1, r5, r3
    ldr r3, =0xe71c
    seek \down, \next, 11
    push {{r0-r2}}
    ldr r0, [sp, #12]
    ldr r1, [sp, #16]
    ldr r2, [sp, #28]
    movs r3, r0
    subs r1, r0
    bge 1f
    adds r3, r1
1:  ldr r5, [r2, #20]
    asrs r3, r5
    ldr r5, [r2, #24]
    adds r3, r5
    mov r10, r3
    ldr r3, [sp, #20]           @ r2 the depth's step.
    asrs r5, r1, #16
    uxth r1, r1
    lsrs r6, r3, #16
    uxth r3, r3
    movs r2, r1
    muls r2, r3
    lsrs r2, #27
    muls r1, r6
    lsrs r1, #11
    adds r2, r1
    muls r3, r5
    asrs r3, #11
    adds r2, r3
    muls r5, r6
    lsls r5, #5
    adds r2, r5
    ldr r3, [sp, #24]
    asrs r1, r2, #5
    muls r3, r1
    adds r0, r3
    mov r3, r9
    muls r3, r2
    adds r0, r3
    add r0, r10
    mov r12, r0
    ldr r0, [sp, #44]
    mov r9, r0
    negs r2, r2
    mov r11, r2
    pop {{r0-r2}}
    b 12f

    seek \down, \next, 10
12:
.if \down
    lsrs r5, r4, #3
.else
    adds r5, r4, #2
    lsrs r5, #3
.endif
    add r5, r9
    ldr r3, [sp, #28]
    lsls r4, #1                 @ r4 the first pixel's depth
    adds r4, r3
    ldrb r6, [r5]
    cmp r6, #0
    beq 17f
16: ldr r5, [r4]
.if \down
    lsls r3, r2, #1
    ldr r6, [r4, r3]
.else
    ldr r6, [r4, #4]
.endif
    mov r3, r11
    muls r3, r7
    add r3, r12
    asrs r5, #8
    asrs r6, #8
    subs r5, r6
    blt 13f
    judge \down
    subs r5, r3
    ble 14f
    change \down
    ldr r3, =0xe71c
    advance \down, \next
13: adds r6, r5
    negs r5, r5
    judge \down
    subs r5, r3
    bmi 1f
    cmp r3, #0
    bne 14f
1:  change \down
14: ldr r3, =0xe71c
    advance \down, \next

17: movs r6, #{mark}            @ Marks the group.
    strb r6, [r5]
    mov r6, r9
    subs r5, r6
    lsls r5, #4
    movs r6, #0
    adds r5, r3
    .irp at, 0, 4, 8, 12
    strb r6, [r5, #\at]
    .endr
    b 16b

    .ltorg
.endm

    ldr r3, [r0]
    ldr r4, [r0, #4]
    ldr r5, [r0, #8]
    subs r4, r3
    subs r4, r3
    lsrs r3, #3
    subs r5, r3
    mov lr, r1
    ldr r1, [r0, #28]
    push {{r0-r2, r4, r5}}
    sub sp, #16
    b 21f

25: walk 0, f, r1, r4, r6, r3
20: add sp, #36
    leave

24: cmn r3, r6                  @ The edge runs to the left.
    bge 26f
    str r7, [sp]
    str r5, [sp, #4]
    adds r4, r6
    movs r1, r2
    negs r3, r3
    negs r6, r6
    b 27f

22: ldr r1, [r3, #4]
    cmp r1, r5
    bne 23f
    ldr r1, [r3, #8]
    cmp r1, r6
    bne 23f
    ldr r1, [r3, #12]
    cmp r1, r7
    bne 23f
21: mov r0, lr                  @ The next edge.
    ldr r1, [sp, #24]
    cmp r0, r1
    beq 20b
    ldm r0!, {{r1, r2}}
    mov lr, r0
    ldm r1!, {{r4, r5}}
    ldm r2!, {{r6, r7}}
    adds r3, r4, r6
    muls r3, r3
    lsrs r3, #25
    lsls r3, #4
    ldr r1, [sp, #20]
    adds r3, r1
    ldr r1, [r3]
    cmp r1, r4
    beq 22b
23: stm r3!, {{r4-r7}}
    ldr r0, [sp, #16]
    str r5, [sp]
    str r7, [sp, #4]
    sxth r1, r4
    asrs r4, #16
    sxth r2, r6
    asrs r6, #16
    subs r6, r4
    subs r3, r2, r1
    bmi 24b
    cmp r3, r6
    bgt 27f
26: b 25b
27: walk 1, b, r4, r1, r3, r6

.purgem seek
.purgem step
.purgem compare
.purgem judge
.purgem change
.purgem advance
.purgem steps_to_zero
.purgem newton
.purgem walk
