@ In: r0 and r1 the first run and their end, r2 the level's gradient, r3 thresholds.
@ r0 the next pixel, r8 the run's end, r1 level, r9 its step, r2 the row's thresholds, r7 the mask of
@ red and blue, r10 the next run, r11 the end. The stack has the origin, thresholds and dy.
    mov r11, r1
    ldm r2, {{r2, r4, r5}}
    push {{r2, r3, r5}}
    mov r9, r4
    ldr r7, ={red_and_blue}
    b 4f
1:  ldm r0!, {{r3-r6}}
    mov r10, r0
    ldr r1, [sp, #8]
    muls r1, r6
    ldr r0, [sp]
    adds r1, r0
    mov r0, r9
    muls r0, r3
    adds r1, r0
    lsls r6, #30
    lsrs r6, #28
    ldr r2, [sp, #4]
    ldr r2, [r2, r6]
    lsls r3, #3
    rors r2, r3
    movs r0, r5
    lsls r4, #1
    adds r4, r5
    mov r8, r4
2:  asrs r4, r1, #16
    cmp r4, #255
    bhi 5f
3:  adds r4, #1
    ldrh r5, [r0]
    lsls r6, r5, #5             @ r6 red and blue, r5 green
    orrs r6, r5
    ands r6, r7
    muls r6, r4
    lsls r5, #21
    lsrs r5, #26
    muls r5, r4
    uxtb r4, r2
    adds r5, r4
    adds r6, r4
    lsls r4, #16
    adds r6, r4
    lsrs r6, #8
    ands r6, r7
    lsrs r5, #8
    lsls r5, #5
    orrs r5, r6
    lsrs r6, #5
    orrs r5, r6
    strh r5, [r0]
    add r1, r9
    movs r4, #8
    rors r2, r4
    adds r0, #2
    cmp r0, r8
    bne 2b
    mov r0, r10
4:  cmp r0, r11
    bne 1b
    add sp, #12
    leave
5:  mvns r4, r4                 @ Clamps the level.
    asrs r4, #31
    uxtb r4, r4
    b 3b
    .ltorg
