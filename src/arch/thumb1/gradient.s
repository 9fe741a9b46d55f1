@ In: r0 the gradient to set, r1 solver, lr the value at a, r2 and r3 the deltas at b and c.
    asrs r4, r2, #31            @ excess
    eors r4, r2
    asrs r5, r3, #31
    eors r5, r3
    orrs r4, r5
    movs r7, #16
    lsrs r5, r4, #23
    bne 1f
    movs r7, #8
    lsrs r5, r4, #15
1:  ldr r6, ={zeros}
    ldrb r5, [r6, r5]
    subs r7, r5
    asrs r2, r7
    asrs r3, r7
    ldr r4, [r1, #16]           @ r2 dx, r3 dy
    muls r4, r2
    ldr r5, [r1, #20]
    muls r2, r5
    ldr r5, [r1, #12]
    muls r5, r3
    subs r2, r5
    ldr r5, [r1, #8]
    muls r3, r5
    subs r3, r4
    ldr r5, [r1, #40]
    times_short r2, r5, r4
    times_short r3, r5, r4
    ldr r4, [r1, #44]
    adds r7, r4
    ldm r1!, {{r5, r6}}         @ r1 back
    lsls r1, r5, #27
    lsrs r1, #27
    asrs r4, r2, #5
    muls r1, r4
    mov r12, r1
    lsls r1, r6, #27
    lsrs r1, #27
    asrs r4, r3, #5
    muls r1, r4
    add r1, r12
    rsbs r4, r7, #0
    ble 3f
    asrs r1, r4
    asrs r2, r4
    asrs r3, r4
2:  asrs r5, #5                 @ origin
    muls r5, r2
    asrs r6, #5
    muls r6, r3
    adds r1, r5
    adds r1, r6
    mov r4, lr
    subs r1, r4, r1
    stm r0!, {{r1-r3}}
    pop {{r4-r7, pc}}
3:  lsls r1, r7
    lsls r2, r7
    lsls r3, r7
    b 2b
