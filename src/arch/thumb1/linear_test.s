@ In: r0 the test, r1 and r2 the words and their count.
@ r3 and r4 the weights, r12 the constant, r5 the mask of a pair.
    push {{r4-r7, lr}}
    ldm r0!, {{r3-r5}}
    mov r12, r5
    ldr r5, ={pair}
    movs r0, #0
    subs r1, #4
    lsls r2, #2
    beq 2f
1:  ldr r6, [r1, r2]
    lsrs r7, r6, #7
    ands r7, r5
    muls r7, r4
    muls r6, r3
    add r6, r12
    adds r6, r7
    lsls r6, #1
    adcs r0, r0
    subs r2, #4
    bne 1b
2:  pop {{r4-r7, pc}}
    .ltorg
