@ In: r0 the outline to set, r1 solver, r2 and r3 the start and end of the rows.

@ Makes `width` the edge's x, and `height` its slope. `lead` is the way down to the row.
.macro edge x, width, height, lead
    ldr \height, [lr, \height, lsl #2]
    lsl \width, #16
    smull \width, \height, \height, \width
    sub \height, #1
    mla \width, \height, \lead, \x
    add \width, r10, \width, asr #5
.endm

    push {{r4-r11, lr}}
    ldm r1, {{r4-r9}}
    add r10, r5, #31            @ r2 top, r3 bottom, r11 turn
    cmp r2, r10, asr #5
    it lt
    asrlt r2, r10, #5
    add r11, r10, r9
    cmp r3, r11, asr #5
    it gt
    asrgt r3, r11, #5
    cmp r3, r2
    blt 3f
1:  add r11, r10, r7
    asr r11, #5
    cmp r11, r2
    blt 4f
    cmp r11, r3
    bgt 5f
2:  strd r2, r11, [r0, #16]
    str r3, [r0, #24]
    ldr lr, ={inverse_heights}
    movw r10, #0xffff
    rsb r2, r5, r2, lsl #5
    rsb r11, r5, r11, lsl #5
    sub r11, r7
    lsls r4, #16
    add r12, r4, r6, lsl #16
    sub r3, r8, r6
    sub r5, r9, r7
    edge r12, r3, r5, r11
    edge r4, r6, r7, r2
    edge r4, r8, r9, r2
    ldr r1, [r1, #36]
    strd r3, r5, [r0, #28]
    mvns r1, r1
    lsrs r1, #31
    str r1, [r0, #36]
    itee eq
    stmeq r0, {{r6-r9}}
    strdne r8, r9, [r0]
    strdne r6, r7, [r0, #8]
    pop {{r4-r11, pc}}

3:  mov r3, r2
    b 1b
4:  mov r11, r2
    b 2b
5:  mov r11, r3
    b 2b
    .ltorg
.purgem edge
