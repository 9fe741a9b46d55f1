@ `portable` for texels of BITS bits, which are 8 or 16: r0 is the texture, r1 the path, and r2 and
@ r3 the ends of the pixels. Braces are doubled because Rust reads this as a format string.
.set RUNG_BYTES, 22 - BITS / 4
    push {{r3-r7, lr}}

    @ `v` above `u`: r5 the place, r12 its step, and lr the step's bend.
  .if THUMB2
    ldm r1, {{r1, r4-r7, lr}}
    add lr, r5, lr, lsl #16
    add r12, r4, r7, lsl #16
    add r5, r1, r6, lsl #16
  .else
    ldm r1!, {{r4-r6}}
    ldr r7, [r1, #8]
    lsls r7, #16
    adds r7, r6
    mov lr, r7
    ldr r7, [r1, #4]
    lsls r7, #16
    adds r7, r5
    mov r12, r7
    ldr r5, [r1]
    lsls r5, #16
    adds r5, r4
  .endif

    @ The first time round, enter the ladder of 16 pixels far enough down to leave whole rounds.
    subs r7, r2, r3
  .if THUMB2
    beq 3f
    and r7, #31
  .else
    bne 1f
    pop {{r3-r7, pc}}
1:  lsls r7, #27
    lsrs r7, #27
  .endif
    subs r6, r2, r7
    movs r2, #RUNG_BYTES / 2
    muls r7, r2
    ldm r0, {{r0-r4}}
    add pc, r7
    nop

2:  .set RUNG, 0
    .rept 16
  .if THUMB2
    and r7, r5, r0
  .else
    movs r7, r5
    ands r7, r0
  .endif
    muls r7, r1
    lsrs r7, r2
  .if BITS == 8
    ldrb r7, [r3, r7]
  .endif
  .if THUMB2
    ldrh r7, [r4, r7, lsl #1]
  .else
    lsls r7, #1
    ldrh r7, [r4, r7]
  .endif
    strh r7, [r6, #2 * RUNG]
    add r5, r12
    add r12, lr
    .set RUNG, RUNG + 1
    .endr
    adds r6, #32
    ldr r7, [sp]
    cmp r6, r7
  .if THUMB2
    bne 2b
  .else
    beq 3f
    b 2b
  .endif
3:  pop {{r3-r7, pc}}
