@ `fade`: r0 is the first strip, r1 the end, r2 the share and r3 the rest. It reads the texels two
@ at a time, as `mix::faded` would each.
    fixel_enter 2
    mov r12, r0
    mov lr, r1
    mov r8, r3
    @ The rest for the channels that the mask leaves out, which are shifted down by five.
    lsrs r4, r3, #21
    lsls r5, r3, #21
    lsrs r5, #10
    lsrs r3, #11
    lsls r3, #22
    adds r3, r4
    adds r3, r5
    mov r9, r3
    ldr r7, 5f

1:  mov r1, r12
    ldr r3, [r1, #{RUN_LENGTH}]
    ldr r0, [r1, #{STRIP_COLORS}]
    movs r4, #{STRIP}
    add r12, r4
    adds r1, #{STRIP_TEXELS}
    b 20f
2:  ldm r1!, {{r4}}
    movs r5, r7
    ands r5, r4
    eors r4, r5
    lsrs r4, #5
    muls r5, r2
    muls r4, r2
    add r5, r8
    add r4, r9
    lsrs r5, #5
    ands r5, r7
    bics r4, r7
    orrs r4, r5
    strh r4, [r0]
    subs r3, #2
    bmi 3f
    lsrs r4, #16
    strh r4, [r0, #2]
    adds r0, #4
20: cmp r3, #0
    bne 2b
3:  cmp r12, lr
    bne 1b

    fixel_leave 2
    .balign 4
5:  .word 0x07e0f81f
