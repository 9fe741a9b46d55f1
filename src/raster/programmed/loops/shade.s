@ `shade`, or `light` if it MULTIPLIES: r0 is the first strip, r1 the end, r2 the three gradients
@ and r3 their packed step.
    fixel_enter 1
    mov r12, r1
    mov lr, r2
    mov r8, r3

    @ The packed levels, into r4.
1:  ldr r2, [r0, #{RUN_X}]
    ldr r3, [r0, #{RUN_Y}]
    mov r1, lr
    .macro fixel_level into, shift
    ldm r1!, {{\into, r6, r7}}
    muls r6, r2
    muls r7, r3
    adds \into, r6
    adds \into, r7
    asrs \into, #\shift
    .endm
    fixel_level r4, 13
    lsls r4, #21
    fixel_level r5, 13
    orrs r4, r5
    fixel_level r5, 14
    .purgem fixel_level
    lsls r5, #11
    orrs r4, r5

    ldr r2, [r0, #{RUN_LENGTH}]
    ldr r3, [r0, #{STRIP_COLORS}]
    .if {MULTIPLIES}
    @ r2 counts up to the end of the run.
    movs r7, #3
    adds r2, r2
    adds r3, r2
    rsbs r2, r2, #0
    beq 5f
4:  ldrh r1, [r3, r2]
    lsls r5, r1, #21
    lsrs r5, #24
    orrs r5, r7
    lsls r6, r4, #21
    lsrs r6, #21
    muls r5, r6
    lsrs r5, #13
    lsrs r6, r1, #9
    orrs r6, r7
    lsrs r7, r4, #21
    muls r6, r7
    lsrs r6, #13
    lsls r6, #6
    adds r5, r6
    lsls r5, #5
    movs r7, #3
    lsls r1, #27
    lsrs r1, #25
    orrs r1, r7
    lsls r6, r4, #11
    lsrs r6, #22
    muls r1, r6
    lsrs r1, #12
    adds r1, r5
    strh r1, [r3, r2]
    add r4, r8
    adds r2, #2
    bne 4b
5:
    .else
    @ Jumps so far into the 32 writes of 12 bytes that the run's are left.
    movs r1, #32
    subs r1, r2
    adds r1, r1
    subs r3, r1
    movs r2, #6
    muls r1, r2
    ldr r7, 3f
    add pc, r1
    nop
    .irp eighth, 0, 16, 32, 48
    .irp pixel, 0, 2, 4, 6, 8, 10, 12, 14
    movs r5, r7
    ands r5, r4
    lsrs r6, r5, #16
    orrs r5, r6
    strh r5, [r3, #\eighth + \pixel]
    add r4, r8
    .endr
    .endr
    .endif
    adds r0, #{STRIP}
    cmp r0, r12
    beq 2f
    b 1b

2:  fixel_leave 1
    .balign 4
3:  .word 0xf81f07e0
