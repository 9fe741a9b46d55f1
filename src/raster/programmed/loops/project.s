@ `project`: r0 is a `Projection`, which is copied to the stack. Returns the strip that it gave up
@ on, or the end.
    fixel_enter 4
    sub sp, #44
    mov r1, sp
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r5}}
    stm r1!, {{r2-r4}}
    mov r12, r5
    ldr r7, [sp, #{NEXT}]
    b 1f

    @ Turns the ray in r3, r0 and r1 and its steps to a face's axes, in the loop's registers.
    .macro fixel_face index, x, y, z, x_step, y_step, z_step, negated:vararg
    mov r7, sp
    ldm r7!, {{r4-r6}}
    .ifnb \negated
    .irp register, \negated
    rsbs \register, \register, #0
    .endr
    .endif
    mov r8, \x
    mov r9, \x_step
    mov r10, \y_step
    lsls r7, \z_step, #14
    mov r11, r7
    lsls r7, \z, #14
    movs r0, \y
    movs r1, r7
    movs r3, #16 * \index
    .endm

30: cmp r5, r6
    blo 34f
32: cmp r0, #0
    bmi 33f
    fixel_face 2, r3, r1, r0, r4, r6, r5
    b 4f
33: fixel_face 3, r3, r1, r0, r4, r6, r5, r1, r0, r6, r5
    b 4f
34: cmp r1, #0
    bmi 35f
    fixel_face 4, r3, r0, r1, r4, r5, r6, r0, r5
    b 4f
35: fixel_face 5, r3, r0, r1, r4, r5, r6, r3, r0, r1, r4, r5, r6
    b 4f

    @ A run: r2 is its next pixel and lr its end.
1:  ldr r3, [sp, #{LAYER}]
    ldr r2, [r7, #{STRIP_COLORS}]
    cmp r3, #0
    beq 10f
    movs r2, #{STRIP_TEXELS}
    adds r2, r7
10: ldr r3, [r7, #{RUN_LENGTH}]
    adds r3, r3
    bne 11f
    b 6f
11: adds r3, r2
    mov lr, r3
    ldr r3, [r7, #{RUN_X}]
    ldr r4, [r7, #{RUN_Y}]

    @ The part of it from column r3 of row r4 on.
2:  str r2, [sp, #36]
    ldr r7, [sp, #{RAYS}]
    .macro fixel_part into
    ldm r7!, {{\into, r5, r6}}
    muls r5, r3
    muls r6, r4
    adds \into, r5
    adds \into, r6
    asrs \into, #10
    .endm
    fixel_part r0
    mov r8, r0
    fixel_part r0
    fixel_part r1
    .purgem fixel_part
    mov r3, r8
    ldr r4, [sp, #{IS_CUBE}]
    cmp r4, #0
    beq 36f
    asrs r4, r3, #31
    eors r4, r3
    asrs r5, r0, #31
    eors r5, r0
    asrs r6, r1, #31
    eors r6, r1
    cmp r4, r5
    blo 30b
    cmp r4, r6
    blo 34b
    cmp r3, #0
    bmi 31f
    fixel_face 0, r1, r0, r3, r6, r5, r4, r1, r0, r6, r5
    b 4f
31: fixel_face 1, r1, r0, r3, r6, r5, r4, r0, r3, r5, r4
    b 4f
36: fixel_face 0, r3, r0, r1, r4, r5, r6
    .purgem fixel_face

4:  ldr r7, [sp, #{FACES}]
    adds r7, r3
    ldr r4, [r7, #12]
    ldm r7, {{r5-r7}}
    cmp r4, #0
    beq 51f
    str r4, [sp, #40]
    .irp bits, 8, 16
    .if \bits == 16
    b 52f
51:
    .endif
5:  lsrs r3, r1, #22
    lsls r3, #2
    add r3, r12
    ldr r3, [r3]
    mov r4, r8
    muls r4, r3
    adds r4, r4
    bvs 7f
    muls r3, r0
    adds r3, r3
    bvs 7f
    asrs r4, r6
    asrs r3, r6
    lsls r3, r5
    adds r3, r4
    .if \bits == 8
    ldrb r3, [r7, r3]
    ldr r4, [sp, #40]
    adds r3, r3
    ldrh r3, [r4, r3]
    .else
    adds r3, r3
    ldrh r3, [r7, r3]
    .endif
    strh r3, [r2]
    add r8, r9
    add r0, r10
    add r1, r11
    adds r2, #2
    cmp r2, lr
    bne 5b
    .endr

52: ldr r7, [sp, #{NEXT}]
6:  adds r7, #{STRIP}
    str r7, [sp, #{NEXT}]
    ldr r0, [sp, #{LAST}]
    cmp r7, r0
    beq 8f
    b 1b

    @ The ray has left the face.
7:  ldr r7, [sp, #{NEXT}]
    ldr r0, [sp, #36]
    cmp r2, r0
    beq 8f
    ldr r3, [r7, #{RUN_X}]
    ldr r4, [r7, #{RUN_LENGTH}]
    adds r3, r4
    mov r4, lr
    subs r4, r2
    lsrs r4, #1
    subs r3, r4
    ldr r4, [r7, #{RUN_Y}]
    b 2b

8:  movs r0, r7
    add sp, #44
    fixel_leave 4
