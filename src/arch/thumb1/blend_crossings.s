@ In: r0 the crossings.
@ r0 the next word of marks, r10 what is left of this one, r8 their end, r1 a group's depths, r2 the
@ spread mask, r12 the rounding, r9 a group's depths less 16 times its mark's address, r11 a pixel's
@ address less half its depth's.
@ On the stack: 0 the pixel that was changed last, 4 its old colour, spread, 8 a row's bytes, 12 a
@ mark's address less an eighth of its pixel's, and from 16 on lr, r3 and r7 while a call is made.

.macro spread color, spare
    lsls \spare, \color, #16
    orrs \color, \spare
    ands \color, r2
.endm

@ Stores at r3 + \at the colour r4 16ths of the way between two that are spread. It keeps the first.
.macro mix at, from=r5, to=r6
    subs \to, \from
    muls \to, r4
    lsls r4, \from, #4
    adds \to, r4
    add \to, r12
    lsrs \to, #4
    ands \to, r2
    lsrs r4, \to, #16
    orrs \to, r4
    strh \to, [r3, #\at]
.endm

    ldm r0!, {{r1-r5}}
    movs r0, r3
    lsls r4, #2
    str r3, [r3, r4]            @ The spare word stops the search.
    adds r4, r3
    mov r8, r4
    lsls r4, r3, #4
    subs r4, r2, r4
    mov r9, r4
    lsrs r2, #1
    subs r2, r1, r2
    mov r11, r2
    lsrs r1, #3
    subs r6, r3, r1
    lsls r5, #1
    sub sp, #12
    push {{r3-r6}}
    ldr r2, ={half}
    mov r12, r2
    ldr r2, ={spread}

1:  .rept 3
    ldm r0!, {{r4}}
    cmp r4, #0
    bne 2f
    .endr
    ldm r0!, {{r4}}
    cmp r4, #0
    beq 1b
2:  cmp r0, r8
    bhi 9f
    subs r1, r0, #5
    lsls r1, #4
    add r1, r9
3:  adds r1, #16                @ A mark is the top bit of its byte.
    lsrs r4, #8
    bcc 3b
    mov r10, r4
.irp at, 0, 4, 8, 12
    ldrb r7, [r1, #\at]
    cmp r7, #0
    beq 4f
    lsrs r3, r1, #1
.if \at
    adds r3, #\at / 2
.endif
    bl 5f
4:
.endr
    mov r4, r10
    cmp r4, #0
    bne 3b
    b 1b
9:  add sp, #28
    leave

5:  add r3, r11                 @ Blends the pairs in byte r7, of the pixel at r3.
    lsrs r4, r7, #4
    beq 6f
    ldrh r5, [r3]
    spread r5, r6
    subs r4, #8
    bgt 8f
    ldr r6, [sp, #8]
    ldrh r6, [r3, r6]
    spread r6, r4
    lsrs r4, r7, #4
    subs r4, #8
    negs r4, r4
    mix 0
6:  lsls r4, r7, #28
    bne 1f
    bx lr
1:  lsrs r4, #28
    subs r3, #2
    ldrh r5, [r3]
    ldrh r6, [r3, #2]
    spread r5, r7
    spread r6, r7
    subs r4, #8
    bgt 7f
    negs r4, r4
    mix 0
    bx lr
7:  ldr r7, [sp]
    cmp r7, r3
    bne 1f
    ldr r5, [sp, #4]
1:  adds r7, r3, #2
    str r7, [sp]
    str r6, [sp, #4]
    mix 2, r6, r5
    bx lr

8:  lsls r6, r7, #28            @ Down the pairs that change their lower pixels.
    beq 1f
    mov r6, lr
    str r6, [sp, #16]
    str r3, [sp, #20]
    str r7, [sp, #24]
    bl 1f
    add r6, sp, #16
    ldm r6, {{r3, r6, r7}}
    mov lr, r3
    movs r3, r6
    b 6b
1:  movs r6, r5
    ldr r7, [sp, #8]
    adds r3, r7
    ldrh r5, [r3]
    spread r5, r7
    mix 0
    lsrs r7, r3, #3
    ldr r6, [sp, #12]
    ldrb r7, [r6, r7]
    cmp r7, #0
    beq 2f
    mov r6, r11
    subs r6, r3, r6
    ldrb r7, [r6, r6]
    lsrs r4, r7, #4
    subs r4, #8
    bgt 3f
2:  bx lr
3:  lsls r7, #28
    lsrs r7, #28
    strb r7, [r6, r6]
    b 1b
    .ltorg
.purgem spread
.purgem mix
