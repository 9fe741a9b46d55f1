@ `Walk::project` for processors without long multiplies: r0 is the walk, r1 the index and r2 the
@ vertex. What is not held goes to the portable code.

@ Adds a `mul_short` of the next entry at r7 to \sum. Uses r5 and r6.
.macro term sum, coordinate, add_to
    ldm r7!, {{r5}}
    uxth r6, r5
    asrs r5, #16
    muls r6, \coordinate
    muls r5, \coordinate
    asrs r6, #16
  .ifb \add_to
    adds \sum, r5, r6
  .else
    adds \sum, r5
    adds \sum, r6
  .endif
.endm

@ `GridMap::axis` of r1, r2 and r3, without its offset.
.macro axis to
    term \to, r1
    term \to, r2, \to
    term \to, r3, \to
.endm

@ One coordinate of `Frustum::project`, with the zeros less two in r2 and the reciprocal in r3.
.macro on_screen along, middle
    lsls \along, r2
    uxth r1, \along
    asrs \along, #16
    muls r1, r3
    muls \along, r3
    lsrs r1, #16
    adds \along, r1
    adds \along, \middle
    asrs \along, #15
.endm

    push {{r4-r7, lr}}
    str r1, [r2]
    mov r12, r0
    mov lr, r2
    ldr r3, [r0, #{positions} + 4]
    cmp r1, r3
    bhs 8f
    ldr r7, [r0, #{placement}]
    ldr r0, [r0, #{positions}]
    movs r2, #6
    muls r1, r2
    adds r0, r1
    movs r1, #0
    ldrsh r1, [r0, r1]
    movs r2, #2
    ldrsh r2, [r0, r2]
    movs r3, #4
    ldrsh r3, [r0, r3]
    axis r0
    axis r4
    axis r1
    ldm r7!, {{r2, r3, r5}}
    adds r0, r2
    adds r4, r3
    adds r1, r5

    @ `Frustum::holds`, of r0, r4 and r1.
    ldm r7!, {{r2, r3, r5}}
    cmp r1, r2
    blt 8f
    cmp r1, r3
    bgt 8f
    lsls r2, r1, #1
    adds r3, r1, r0
    cmp r3, r2
    bhi 8f
    adds r3, r1, r4
    cmp r3, r2
    bls 1f
8:  mov r0, r12
    mov r2, lr
    ldr r1, [r2]
    sub sp, #4                      @ A call needs the stack aligned to eight.
    bl {portable}
    pop {{r0, r4-r7, pc}}

    @ The leading zeros, a byte at a time, and then `reciprocal_q16`.
1:  movs r2, #0
    lsrs r3, r1, #24
    bne 2f
1:  adds r2, #8
    lsls r1, #8
    lsrs r3, r1, #24
    beq 1b
2:  fixel_narrow_reciprocal r3, r2, {zeros_in_byte}, {reciprocals}

    ldm r7, {{r5-r7}}
    subs r5, r2
    bpl 1f
    movs r5, #0
1:  subs r2, #2
    on_screen r0, r6
    on_screen r4, r7
    uxth r0, r0
    lsls r4, #16
    adds r0, r4
    lsls r3, #14
    lsrs r3, r5
    movs r4, #0
    mov r2, lr
    adds r2, #4
    stm r2!, {{r0, r3, r4}}
    pop {{r4-r7, pc}}
    .ltorg

.irp name, term, axis, on_screen
    .purgem \name
.endr
