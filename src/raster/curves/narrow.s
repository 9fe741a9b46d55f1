@ `Curves::follow`: r0 is the curves, r1 and r2 the pixel, r3 the offset, and the length is on the
@ stack. Braces are doubled because Rust reads this as a format string.
@
@ From value to value, r4 is the zeros, r5 the reciprocal, r6 the growth and r7 the value. r12 is
@ where its ramp goes, and lr the end of the values.

@ The stack frame.
.set X, 0
.set Y, 4
.set OFFSET, 8
.set SHIFT, 12
.set BENDS, 16                      @ How many bends the offset adds to a value.
.set LENGTH, 40
.set STEEPER, LENGTH

@ `mul_reciprocal` of \value shifted by the zeros. Uses r3.
.macro divided value
    lsls \value, r4
    uxth r3, \value
    asrs \value, #16
    muls r3, r5
    muls \value, r5
    lsrs r3, #16
    adds \value, r3
.endm

@ `mul_short` of \value and the growth, into r2. Uses r3.
.macro grown value
    uxth r3, \value
    asrs r2, \value, #16
    muls r3, r6
    muls r2, r6
    asrs r3, #16
    adds r2, r3
.endm

@ \sum += \a * \b, which may change \a.
.macro add_product sum, a, b
    muls \a, \b
    adds \sum, \a
.endm

    push {{r4-r7, lr}}
    subs r5, r3, #1
    muls r5, r3
    asrs r5, #1
    ldr r4, [r0, #12]
    push {{r1-r5}}
    ldm r0!, {{r3, r6, r7}}
    add_product r3, r1, r6
    add_product r3, r2, r7
    cmp r3, #0
    bgt 1f
    movs r3, #1

    @ The leading zeros less one, and `reciprocal_q16`.
1:  lsls r1, r3, #1
    movs r4, #0
    b 2f
1:  adds r4, #8
    lsls r1, #8
2:  lsrs r3, r1, #24
    beq 1b
    fixel_narrow_reciprocal r5, r4, {zeros_in_byte}, {reciprocals}

    divided r6
    lsls r6, #3
    asrs r6, #16
    ldr r1, [sp, #LENGTH]
    muls r1, r6
    asrs r1, #2
    muls r1, r1
    lsrs r1, #17
    str r1, [sp, #STEEPER]
    ldm r0!, {{r1, r2, r3}}
    mov r12, r0
    movs r7, r2
    lsls r3, #4
    beq 3f
    adds r3, r7
    mov lr, r3

    @ r0 is the value, r1 twice its slope, and r2 twice its bend.
2:  ldr r0, [r7, #4]
    ldr r1, [r7, #8]
    ldr r2, [sp, #X]
    add_product r0, r2, r1
    ldr r2, [sp, #Y]
    ldr r3, [r7, #12]
    add_product r0, r2, r3
    divided r0
    divided r1
    grown r0
    lsls r1, #1
    subs r1, r2
    ldr r2, [sp, #STEEPER]
    uxth r3, r1
    muls r3, r2
    asrs r3, #16
    adds r3, r1
    asrs r1, #16
    muls r1, r2
    adds r1, r3
    grown r1
    negs r2, r2
    asrs r3, r2, #1
    adds r1, r3
    ldr r3, [sp, #SHIFT]
    asrs r0, r3
    asrs r1, r3
    asrs r2, r3
    asrs r3, r1, #1
    subs r1, r3
    asrs r3, r2, #1
    subs r2, r3
    ldr r3, [r7]
    adds r7, #16
    adds r0, r3

    @ `Ramp::skipped`.
    ldr r3, [sp, #BENDS]
    add_product r0, r3, r2
    ldr r3, [sp, #OFFSET]
    add_product r0, r3, r1
    ldr r3, [sp, #OFFSET]
    add_product r1, r3, r2
    mov r3, r12
    stm r3!, {{r0-r2}}
    mov r12, r3
    cmp r7, lr
    bne 2b
3:  add sp, #20
    pop {{r4-r7, pc}}
    .ltorg

.irp name, divided, grown, add_product
    .purgem \name
.endr
