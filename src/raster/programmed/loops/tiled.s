@ `tiled`: r0 is the first strip, r1 the end, r2 the gradients of u and v, and r3 the `Tiled`. On
@ the stack is the layer. A texel takes BITS; with none, this is `locate` and r3 the `Places`.
    fixel_enter 3
    mov r12, r0
    mov lr, r1
    movs r0, #1
    lsls r0, #15
    mov r8, r0
    ldm r2!, {{r0, r4, r5}}
    ldm r2!, {{r1, r6, r7}}
    push {{r4-r7}}
    uxth r0, r0
    lsls r1, #16
    adds r0, r1
    mov r9, r0
    ldm r3!, {{r4-r6}}
    .if {BITS} == 16
    subs r6, #1
    .endif
    .if {BITS}
    ldr r7, [r3]
    ldr r2, [r3, #4]
    .endif
    push {{r2, r4-r7}}

    @ As `packed_path`: the place into r0 and its step into r10.
1:  mov r7, r12
    ldm r7!, {{r0-r3}}
    ldr r4, [sp, #20]
    movs r5, r4
    muls r4, r0
    muls r5, r2
    ldr r6, [sp, #24]
    movs r7, r6
    muls r6, r1
    muls r7, r3
    adds r4, r6
    adds r5, r7
    ldr r6, [sp, #28]
    muls r0, r6
    muls r2, r6
    ldr r6, [sp, #32]
    muls r1, r6
    muls r3, r6
    adds r0, r1
    adds r2, r3
    add r2, r8
    add r5, r8
    .macro fixel_pack high, low
    lsrs \high, #16
    lsls \high, #16
    asrs \low, #16
    adds \high, \low
    .endm
    fixel_pack r0, r4
    fixel_pack r2, r5
    .purgem fixel_pack
    add r0, r9
    mov r10, r2

    @ Jumps so far into the 32 pixels that the run's are left. r3 is 32 pixels before
    @ its end.
    mov r7, r12
    ldr r4, [r7, #{RUN_LENGTH}]
    ldr r3, [sp, #68]
    cmp r3, #0
    bne 3f
    ldr r3, [r7, #{STRIP_COLORS}]
    b 2f
3:  movs r3, #{STRIP_TEXELS}
    adds r3, r7
2:  adds r7, #{STRIP}
    mov r12, r7
    movs r1, #32
    subs r1, r4
    adds r1, r1
    subs r3, r1
    .if {BITS} == 8
    movs r4, #9
    .else
    movs r4, #6 + {BITS} / 16
    .endif
    muls r1, r4
    mov r7, sp
    ldm r7, {{r2, r4-r7}}
    add pc, r1
    nop
    .irp eighth, 0, 16, 32, 48
    .irp pixel, 0, 2, 4, 6, 8, 10, 12, 14
    movs r1, r0
    ands r1, r4
    muls r1, r5
    lsrs r1, r6
    .if {BITS} == 16
    ldrh r1, [r7, r1]
    .elseif {BITS} == 8
    ldrb r1, [r7, r1]
    adds r1, r1
    ldrh r1, [r2, r1]
    .endif
    strh r1, [r3, #\eighth + \pixel]
    add r0, r10
    .endr
    .endr
    cmp r12, lr
    beq 4f
    b 1b

4:  add sp, #36
    fixel_leave 3
