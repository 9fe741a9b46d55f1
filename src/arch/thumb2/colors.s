@ A span of flat or packed colour. r0 colours, r1 depths, r2 depth, r3 colour, r5 its top bits.
.macro pixel at
    ldr r4, [r1, #4 * \at]
    cmp r2, r4
    ble.n 9f
    str r2, [r1, #4 * \at]
.if {gouraud}
    and r4, r3, r5
    orr r4, r4, r4, lsr #16
    strh r4, [r0, #2 * \at]
9:  add r3, r9
.else
    strh r12, [r0, #2 * \at]
9:
.endif
    add r2, r8
.endm

.if {gouraud}
    mla r3, r3, r9, r12
.endif
    add r0, r10, r0, lsl #1
    ldr r1, [sp, #20]
    add r1, r1, r0, lsl #1
    rsbs r4, r4, #16
    bmi 4f
1:  tbb [pc, r4]
2:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .byte 8 + (7 + 4 * {gouraud}) * \at
    .endr
    .irp at, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .org 2b + 16 + (14 + 8 * {gouraud}) * \at
    pixel \at
    .endr
    b 10b

4:  push {{r0, r1, r7}}         @ Eight at a time, until at most 16 are left.
    add r0, r0, r4, lsl #1
    add r1, r1, r4, lsl #2
    mov r7, r4
5:  .irp at, 0, 1, 2, 3, 4, 5, 6, 7
    pixel \at
    .endr
    adds r0, #16
    adds r1, #32
    adds r7, #8
    bmi 5b
    mov r4, r7
    pop {{r0, r1, r7}}
    b 1b
.purgem pixel
