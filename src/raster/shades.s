@ `fill_packed`: r0 and r1 are the pixels and their number, r2 the colour and r3 its step. Braces are
@ doubled because Rust reads this as a format string.
.set RUNG_BYTES, 12
    push {{r4-r6, lr}}
    ldr r4, =0xf81f07e0

    @ The first time round, enter the ladder of 8 pixels far enough down to leave whole rounds.
    lsls r1, #1
    beq 2f
    negs r5, r1
    adds r1, r0
    lsls r5, #28
    lsrs r5, #28
    subs r0, r5
    movs r6, #RUNG_BYTES / 2
    muls r5, r6
    add pc, r5
    nop

1:  .set RUNG, 0
    .rept 8
  .if {thumb2}
    and r5, r2, r4
    orr r5, r5, r5, lsr #16
  .else
    movs r5, r2
    ands r5, r4
    lsrs r6, r5, #16
    orrs r5, r6
  .endif
    strh r5, [r0, #2 * RUNG]
    adds r2, r3
    .set RUNG, RUNG + 1
    .endr
    adds r0, #16
    cmp r0, r1
    bne 1b
2:  pop {{r4-r6, pc}}
    .ltorg
