@ `trace`: r0 is the `Tracer`. r1 is the column, r7 the next strip, r8 to r11 the edges, r12 the
@ row and lr the end of its span.
    fixel_enter 4
    movs r7, r0
    ldm r7!, {{r1-r6}}
    mov r8, r1
    mov r9, r2
    mov r10, r3
    mov r11, r4
    mov r12, r5
    movs r1, r6
    ldr r7, [r0, #{NEXT}]
    b 2f

    @ Strong perspective: as `Values::reach`, into r4.
10: ldr r2, [r0, #{WEIGHT}]
    ldr r4, [r0, #{WEIGHT} + 8]
    mov r5, r12
    muls r4, r5
    adds r2, r4
    ldr r5, [r0, #{WEIGHT} + 4]
    movs r4, r5
    muls r4, r1
    adds r2, r4
    asrs r4, r5, #31
    eors r5, r4
    subs r5, r4
    movs r4, #16
    asrs r6, r2, #6
    cmp r5, r6
    ble 13f
    movs r4, #8
    asrs r6, r2, #5
    cmp r5, r6
    ble 13f
    movs r4, #4
    asrs r6, r2, #3
    cmp r5, r6
    ble 13f
    movs r4, #2
13: ldr r6, [r0, #{WIDTH}]
    @ The span is longer than the reach in r4, or that is zero.
11: cmp r4, #0
    beq 10b
    cmp r3, r4
    ble 4f
    movs r3, r4
    b 4f

    @ Out of rows or of strips.
12: mov r2, r12
    str r2, [r0, #{Y}]
    str r1, [r0, #{X}]
    str r7, [r0, #{NEXT}]
    mov r1, r8
    str r1, [r0]
    mov r1, r10
    str r1, [r0, #8]
    fixel_leave 4

    @ The next row.
1:  add r8, r9
    add r10, r11
    movs r1, #1
    add r12, r1
    movs r1, #0
    ldr r2, [r0, #{END}]
    cmp r12, r2
    bge 12b
2:  mov r2, r8
    asrs r2, #16
    cmp r2, r1
    blt 20f
    movs r1, r2
20: mov r3, r10
    asrs r3, #16
    ldr r6, [r0, #{WIDTH}]
    cmp r3, r6
    ble 21f
    movs r3, r6
21: mov lr, r3

    @ The next run. r3 is the end of the span, and r6 the width.
3:  subs r3, r1
    ble 1b
    ldr r2, [r0, #{LAST}]
    cmp r7, r2
    beq 12b
    ldr r4, [r0, #{REACH}]
    cmp r3, r4
    bgt 11b
4:  mov r2, r12
    str r1, [r7, #{RUN_X}]
    str r2, [r7, #{RUN_Y}]
    str r3, [r7, #{RUN_LENGTH}]
    muls r6, r2
    adds r6, r1
    lsls r4, r6, #1
    ldr r5, [r0, #{COLORS}]
    adds r5, r4
    str r5, [r7, #{STRIP_COLORS}]
    lsls r6, #2
    ldr r4, [r0, #{DEPTHS}]
    adds r4, r6
    ldr r5, [r0, #{DEPTH}]
    ldr r6, [r0, #{DEPTH} + 8]
    muls r2, r6
    adds r5, r2
    ldr r6, [r0, #{DEPTH} + 4]
    movs r2, r6
    muls r2, r1
    adds r5, r2
    adds r1, r3
    @ Jumps so far into the 32 tests of ten bytes that r3 of them are left.
    movs r2, #32
    subs r2, r3
    movs r3, #10
    muls r2, r3
    add pc, r2
5:  b 6f
    .irp hidden, 5b, 6f
    .rept 16
    ldr r3, [r4]
    cmp r5, r3
    ble \hidden
    .if {WRITES}
    stm r4!, {{r5}}
    .else
    adds r4, #4
    .endif
    adds r5, r6
    .endr
    .endr
    adds r7, #{STRIP}
    cmp r1, lr
    blt 8f
    b 1b

    @ The pixel at r4 is hidden. It ends the run, which is dropped if that leaves nothing.
6:  ldr r1, [r0, #{DEPTHS}]
    subs r1, r4, r1
    asrs r1, #2
    ldr r2, [r0, #{WIDTH}]
    mov r3, r12
    muls r2, r3
    subs r1, r2
    ldr r2, [r7, #{RUN_X}]
    subs r2, r1, r2
    beq 7f
    str r2, [r7, #{RUN_LENGTH}]
    adds r7, #{STRIP}
7:  adds r4, #4
70: adds r1, #1
    cmp r1, lr
    beq 8f
    adds r5, r6
    ldm r4!, {{r3}}
    cmp r5, r3
    ble 70b
8:  mov r3, lr
    ldr r6, [r0, #{WIDTH}]
    b 3b
