@ The visible runs of a span. r10 the row's depths, r1 the next one, r0 their end, r3 a run's x.
.if {reads}
    ldr r4, [sp, #44]
    subs r4, r3
    ble 1f
    movs r5, #0
    str r5, [sp, #44]
    adds r3, r4
    mov r5, r8
    muls r4, r5
    adds r2, r4
    cmp r3, r1
    bge 10b
1:
.endif
    ldr r4, [sp, #24]
    adds r4, r0
    adds r4, r0
    mov r10, r4
    lsls r0, r1, #2
    adds r0, r4
    lsls r1, r3, #2
    adds r1, r4

1:  subs r4, r1, r0             @ While pixels are visible.
    lsls r4, #26
    lsrs r4, #28
    movs r5, #10
    muls r4, r5
.if {reads}
    ldr r5, [sp, #48]
.endif
    add pc, r4
    nop
2:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .org 2b + 10 * \at
.if {reads}
    ldm r1!, {{r4}}
    orrs r4, r5
    cmp r2, r4
    ble 8f
.else
    ldr r4, [r1]
    cmp r2, r4
    ble 3f
    stm r1!, {{r2}}
.endif
    add r2, r8
    .endr
    cmp r1, r0
    bne 2b
    mov r2, r10                 @ Most runs end with their span.
    subs r2, r1, r2
    lsrs r2, #2
    subs r2, r3
    movs r1, r3
    ldr r4, [sp]
    lsls r3, #1
    adds r3, r4
    mov r4, r12
    mov r5, r9
    stm r5!, {{r1-r4}}
    mov r9, r5
    ldr r4, [sp, #36]
    cmp r5, r4
    beq 7f
    b 10b

.if {reads}
8:  subs r1, #4
.endif
3:  mov r4, r10
    subs r4, r1, r4
    lsrs r4, #2
    subs r4, r3
    beq 4f
    mov r5, r9
    stm r5!, {{r3, r4}}
    ldr r4, [sp]
    lsls r3, #1
    adds r3, r4
    mov r4, r12
    stm r5!, {{r3, r4}}
    mov r9, r5
    ldr r4, [sp, #36]
    cmp r5, r4
    beq 7f

4:  subs r4, r1, r0             @ While they are hidden.
    lsls r4, #27
.if {reads}
    lsrs r4, #29
    movs r5, #10
    muls r4, r5
    ldr r5, [sp, #48]
.else
    lsrs r4, #26
.endif
    add pc, r4
    nop
5:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    .org 5b + (8 + 2 * {reads}) * \at
    ldm r1!, {{r4}}
.if {reads}
    orrs r4, r5
.endif
    cmp r2, r4
    bgt 6f
    add r2, r8
    .endr
    cmp r1, r0
    bne 5b
    b 10b

6:  subs r1, #4
    mov r3, r10
    subs r3, r1, r3
    lsrs r3, #2
    b 1b
7:  b 19b
