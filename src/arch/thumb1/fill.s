@ r0 words, r1 count, r2 value. Thumb-2 runs this too.
@ For rows, r3 the bytes between them, and on the stack where the one after the last would start.
    push {{r4-r7, lr}}
.if {rows}
    mov r12, r1
    mov lr, r3
.endif
    .irp copy, r3, r4, r5, r6, r7
    movs \copy, r2
    .endr
3:  subs r1, #64
    bcc 2f
1:  .rept 10
    stm r0!, {{r2-r7}}
    .endr
    stm r0!, {{r2-r5}}
    subs r1, #64
    bcs 1b
2:  lsls r1, #27                @ The rest of the count, by its bits in C and N.
    bcc 2f
    .rept 5
    stm r0!, {{r2-r7}}
    .endr
    stm r0!, {{r2, r3}}
2:  bpl 2f
    stm r0!, {{r2-r7}}
    stm r0!, {{r2-r7}}
    stm r0!, {{r2-r5}}
2:  lsls r1, #2
    bcc 2f
    stm r0!, {{r2-r5}}
    stm r0!, {{r2-r5}}
2:  bpl 2f
    stm r0!, {{r2-r5}}
2:  lsls r1, #2
    bcc 2f
    stm r0!, {{r2, r3}}
2:  bpl 2f
    stm r0!, {{r2}}
2:
.if {rows}
    add r0, lr
    ldr r1, [sp, #20]
    cmp r0, r1
    mov r1, r12
    bne 3b
.endif
    pop {{r4-r7, pc}}
