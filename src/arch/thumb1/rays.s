@ In: r0 image, r1 rays, r2 and r3 the first pixel and their end.
@ r5 to r7 the values, the last less its top bit; r8 to r10 their steps; r11 inverses;
@ r12 mask, r3 gather, r4 colours; shift and indices on the stack.
    mov lr, r3
    ldm r1!, {{r5-r7}}
    ldm r1, {{r1, r3, r4}}
    mov r8, r1
    mov r9, r3
    mov r10, r4
    movs r1, #1
    lsls r1, #18
    subs r7, r1
    ldr r1, ={inverses}
    mov r11, r1
    ldm r0!, {{r1, r3}}
    mov r12, r1
    ldr r1, [r0, #8]
    ldm r0, {{r0, r4}}
    push {{r0, r1}}
1:  lsrs r0, r7, #18
    bne 2f
    lsrs r0, r7, #8
    lsls r0, #1
    add r0, r11
    ldrh r0, [r0]
    movs r1, r0
    muls r0, r5
    bmi 2f
    muls r1, r6
    bmi 2f
    lsrs r0, #15
    lsrs r1, #15
    lsls r1, #16
    orrs r1, r0
    mov r0, r12
    ands r0, r1
    muls r0, r3
    ldr r1, [sp]
    lsrs r0, r1
.if {bits} != 16
    ldr r1, [sp, #4]
.endif
    texel r0, r4, r1
    strh r0, [r2]
    add r5, r8
    add r6, r9
    add r7, r10
    adds r2, #2
    cmp r2, lr
    bne 1b
2:  movs r0, r2
    add sp, #8
    leave
    .ltorg
.purgem texel
