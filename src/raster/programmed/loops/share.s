@ `share` for a mild patch: r0 is the first strip, r1 the end, r2 the weight, which the weighted
@ shares follow, and r3 the table of inverses.
    fixel_enter 3
    mov r12, r1
    mov lr, r2
    mov r8, r3
    ldr r1, [r2, #4]
    asrs r1, #12
    mov r9, r1

    @ r2 and r3 are the middle of the run, r10 half its length and r4 one over the weight there.
1:  ldr r2, [r0, #{RUN_X}]
    ldr r3, [r0, #{RUN_Y}]
    ldr r4, [r0, #{RUN_LENGTH}]
    lsrs r4, #1
    mov r10, r4
    adds r2, r4
    mov r1, lr
    ldm r1!, {{r4-r6}}
    muls r5, r2
    muls r6, r3
    adds r4, r5
    adds r4, r6
    lsls r4, #2
    lsrs r4, #22
    lsls r4, #2
    add r4, r8
    ldr r4, [r4]
    .irp share, 0, 4
    ldm r1!, {{r5-r7}}
    muls r7, r3
    adds r5, r7
    asrs r7, r6, #12
    muls r6, r2
    adds r5, r6
    asrs r5, #12
    muls r5, r4
    asrs r5, #14
    mov r6, r9
    muls r6, r5
    asrs r6, #16
    subs r7, r6
    muls r7, r4
    asrs r7, #14
    str r7, [r0, #\share + 8]
    mov r6, r10
    muls r7, r6
    subs r5, r7
    str r5, [r0, #\share]
    .endr
    adds r0, #{STRIP}
    cmp r0, r12
    bne 1b

    fixel_leave 3
