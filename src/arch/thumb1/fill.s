@ r0 words, r1 count, r2 value. Thumb-2 runs this too.
    push {{r4-r7, lr}}
    .irp copy, r3, r4, r5, r6, r7
    movs \copy, r2
    .endr
    subs r1, #64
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
    str r2, [r0]
2:  pop {{r4-r7, pc}}
