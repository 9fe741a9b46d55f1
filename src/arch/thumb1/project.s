@ In: r0 culler. r12 the culler, r6 the triangle, r3 to r5 its corners' entries, less 44.
    push {{r4-r7, lr}}
    mov r12, r0
    ldm r0, {{r0, r1}}
    movs r6, r0
3:  adds r6, #6
    lsrs r1, #1
    bcs 0f
    bne 3b
    movs r0, #0
    pop {{r4-r7, pc}}

.macro look_up corner, entry, miss
    ldrh r1, [r6, #2 * \corner]
    lsls \entry, r1, #26
    lsrs \entry, #22
    add \entry, r12
    ldr r0, [\entry, #52]
    cmp r0, r1
    bne \miss
.endm

10: movs r0, r3
    bl 20f
    b 1f
11: cmp r4, r3
    beq 7f
    movs r0, r4
    bl 20f
    b 2f

0:  mov r0, r12
    str r6, [r0]
    str r1, [r0, #4]
    look_up 0, r3, 10b
1:  look_up 1, r4, 11b
2:  look_up 2, r5, 12f
4:  ldrh r0, [r3, #44]          @ area
    ldrh r1, [r4, #44]
    ldrh r2, [r5, #44]
    subs r1, r0
    subs r2, r0
    sxth r1, r1
    sxth r2, r2
    ldrh r0, [r3, #46]
    ldrh r7, [r5, #46]
    subs r7, r0
    sxth r7, r7
    muls r1, r7
    ldrh r7, [r4, #46]
    subs r7, r0
    sxth r7, r7
    muls r2, r7
    subs r2, r1, r2
    mov r7, r12
    ldr r0, [r7, #8]
    muls r0, r2
    bmi 5f
    adds r3, #44
    adds r4, #44
    adds r5, #44
    adds r7, #12
    stm r7!, {{r2-r5}}
    movs r0, #1
    pop {{r4-r7, pc}}
5:  ldr r1, [r7, #4]
    b 3b

12: cmp r5, r3
    beq 7f
    cmp r5, r4
    beq 7f
    movs r0, r5
    bl 20f
    b 4b
7:  movs r0, #2
    pop {{r4-r7, pc}}

22: add sp, #8                  @ Trouble.
    pop {{r3-r7}}
    b 7b

20: push {{r0, r1, r3-r6, lr}}  @ Projects position r1 into entry r0.
    mov r7, r12
    ldr r2, [r7, #40]
    cmp r1, r2
    bhs 22b
    movs r2, #6
    muls r2, r1
    ldr r0, [r7, #36]
    adds r2, r0
    ldr r7, [r7, #28]
    movs r1, #0
    ldrsh r0, [r2, r1]
    movs r1, #2
    ldrsh r1, [r2, r1]
    movs r3, #4
    ldrsh r2, [r2, r3]
    .irp axis, 0, 1, 2
    ldm r7!, {{r3-r5}}
    times_short r3, r0, r6
    times_short r4, r1, r6
    times_short r5, r2, r6
    ldr r6, [r7, #24 - 8 * \axis]
    adds r3, r4
    adds r5, r6
    .if \axis == 2
    adds r7, r3, r5
    .else
    adds r3, r5
    push {{r3}}
    .endif
    .endr
    pop {{r0, r1}}              @ r1 x, r0 y, r7 z and then w, r6 frustum
    mov r6, r12
    ldr r6, [r6, #32]
    ldm r6!, {{r2-r4}}
    cmp r7, r2
    blt 23f
    subs r3, r7
    blt 23f
    mov lr, r3
    cmp r4, #0
    beq 1f
    movs r7, r4
1:  asrs r2, r7, #12
    subs r2, r7, r2
    lsls r3, r2, #1
    adds r4, r2, r0
    cmp r4, r3
    bhi 23f
    adds r4, r2, r1
    cmp r4, r3
    bhi 23f
    reciprocal
    subs r2, r5, #2
    lsls r0, r2
    lsls r1, r2
    times_fraction r0, r7, r2
    times_fraction r1, r7, r2
    subs r6, #4
    ldm r6, {{r2-r4, r6}}
    adds r1, r4
    adds r0, r6
    lsls r4, r1, #17            @ r4 snap
    lsrs r4, #29
    lsls r6, r0, #17
    lsrs r6, #29
    lsls r6, #3
    orrs r4, r6
    lsls r1, #1
    lsrs r1, #16
    asrs r0, #15
    lsls r0, #16
    orrs r1, r0
    cmp r2, #0                  @ depth
    bne 2f
    lsls r2, r7, #14
    subs r3, r5
    bmi 1f
    lsrs r2, r3
1:  lsrs r2, #6
    lsls r2, #6
    orrs r2, r4
    pop {{r0, r3}}
    adds r0, #44
    movs r4, #1
    stm r0!, {{r1-r4}}
    pop {{r3-r6, pc}}
2:  mov r2, lr
    lsls r3, #27
    lsrs r3, #27
    lsls r2, r3
    lsls r2, #2
    lsrs r2, #2
    b 1b
23: b 22b
.purgem look_up
