@ `Walk::project` for processors with long multiplies: r0 is the walk, r1 the index and r2 the
@ vertex. What is not held goes to the portable code.

@ Adds the next row at r3 times the position r4 and r5, as `mul_short`s, to \sum.
.macro axis sum
    ldm r3!, {{r10-r12}}
  .if DSP
    smlawb \sum, r10, r4, \sum
    smlawt \sum, r11, r4, \sum
    smlawb \sum, r12, r5, \sum
  .else
    smull lr, r10, r10, r4
    smull lr, r11, r11, r6
    smull lr, r12, r12, r5
    add \sum, r10
    add \sum, r11
    add \sum, r12
  .endif
.endm

@ One coordinate of `Frustum::project` before its last shift, from the zeros less two in r3 and the
@ reciprocal in r4.
.macro on_screen along, middle
    lsl \along, r3
  .if DSP
    smlawb \along, \along, r4, \along
  .else
    smull lr, \along, \along, r4
    lsl \along, #16
    add \along, \along, lr, lsr #16
  .endif
    add \along, \middle
.endm

    push {{r3-r11, lr}}
    ldrd r3, r4, [r0, #{positions}]
    cmp r1, r4
    bhs 8f
    add r4, r1, r1, lsl #1
    add r3, r3, r4, lsl #1
    ldr r4, [r3]                    @ Thumb-2 may load a word from any halfword.
    ldrh r5, [r3, #4]
  .if !DSP
    mov r6, r4
    bfc r6, #0, #16
    lsls r4, #16
    lsls r5, #16
  .endif
    ldr r3, [r0, #{placement}]
    ldrd r7, r8, [r3, #36]
    ldr r9, [r3, #44]
    axis r7
    axis r8
    axis r9

    @ `Frustum::holds`, of r7, r8 and r9.
    adds r3, #12
    ldm r3, {{r3-r6, r10, r11}}
    cmp r9, r3
    blt 8f
    cmp r9, r4
    bgt 8f
    add r3, r9, r7
    cmp r3, r9, lsl #1
    bhi 8f
    add r3, r9, r8
    cmp r3, r9, lsl #1
    bhi 8f

    fixel_wide_reciprocal r4, r3, r9, r4, r5, {reciprocals}

    subs r6, r3
    usat r6, #5, r6
    lsl r9, r4, #14
    lsr r9, r6
    subs r3, #2
    on_screen r7, r10
    on_screen r8, r11
    lsl r8, #1
  .if DSP
    pkhtb r8, r8, r7, asr #15
  .else
    asrs r7, #15
    bfi r8, r7, #0, #16
  .endif
    mov r10, #0
    stm r2, {{r1, r8-r10}}
    pop {{r3-r11, pc}}
8:  pop {{r3-r11, lr}}
    b {portable}
    .ltorg

.purgem axis
.purgem on_screen
