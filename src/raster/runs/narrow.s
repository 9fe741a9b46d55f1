@ `claim` with Thumb-1, or if FINDS is set, `Runs::find_in_part` around it. Braces are doubled
@ because Rust reads this as a format string, and single ones name a field's offset.

@ Claims from the depth at r0 up to r1, for the new depth r2 and its step r3, and leaves r0 at the
@ first that it did not claim.
.macro claim
    mov lr, r1
    subs r1, #16
    mov r12, r1
2:  movs r1, r0
    cmp r0, r12
    bhi 6f

    @ Four at a time. One sign tells whether all of them are still empty.
3:  ldm r1!, {{r4-r7}}
    .irp other, r5, r6, r7
    ands r4, \other
    .endr
    bpl 4f
    adds r4, r2, r3
    adds r5, r4, r3
    adds r6, r5, r3
    stm r0!, {{r2, r4-r6}}
    adds r2, r6, r3
    cmp r0, r12
    bls 3b
    b 6f

    @ Four that may not be empty.
4:  .rept 4
    ldr r4, [r0]
    cmp r2, r4
    ble 7f
    stm r0!, {{r2}}
    adds r2, r3
    .endr
    cmp r4, #0
    blt 2b
    cmp r0, r12
    bls 4b
    b 6f

    @ The last few.
5:  stm r0!, {{r2}}
    adds r2, r3
6:  .rept 2
    cmp r0, lr
    beq 8f
    ldr r4, [r0]
    cmp r2, r4
    ble 7f
    stm r0!, {{r2}}
    adds r2, r3
    .endr
    b 6b
7:  cmp r4, #0
    blt 5b
8:
.endm

@ r7 is the runs, r4 and r5 are the columns left to test, and r6 is their row.
.macro find
    movs r7, r0
.Lgo_on\@:
    ldr r4, [r7, #{untested}]
    ldr r5, [r7, #{untested} + 4]
    ldr r6, [r7, #{y}]
    cmp r4, r5
    blt .Ltest\@

.Lrow\@:
    adds r6, #1
    ldr r0, [r7, #{part_end}]
    subs r0, r6
    beq .Lended\@
    str r6, [r7, #{y}]
    movs r0, r7
    ldm r0, {{r0-r3}}
    asrs r5, r2, #16
    adds r2, r3
    str r2, [r7, #8]
    adds r1, r0
    str r1, [r7]
    asrs r4, r0, #16
    bpl 1f
    movs r4, #0
1:  ldr r0, [r7, #{width}]
    cmp r5, r0
    ble 1f
    movs r5, r0
1:  cmp r4, r5
    bge .Lrow\@
    str r4, [r7, #{span_start}]
    str r5, [r7, #{untested} + 4]

.Ltest\@:
    str r4, [r7, #{x}]
    ldr r2, [r7, #{depth} + 8]
    muls r2, r6
    ldr r0, [r7, #{width}]
    muls r6, r0
    adds r6, r4
    ldr r0, [r7, #{depth}]
    adds r2, r0
    ldr r3, [r7, #{depth} + 4]
    subs r5, r4
    muls r4, r3
    adds r2, r4
    lsls r6, #1
    ldr r0, [r7, #{colors}]
    adds r0, r6
    str r0, [r7, #{pixels}]
    lsls r6, #1
    ldr r0, [r7, #{depths}]
    adds r0, r6
    lsls r1, r5, #2
    adds r1, r0
    push {{r0, r7}}
    claim
    pop {{r1, r7}}
    cmp r0, r1
    bne 3f

    @ `count_hidden`.
1:  adds r1, #4
    cmp r1, lr
    beq 2f
    adds r2, r3
    ldr r4, [r1]
    cmp r2, r4
    ble 1b
2:  subs r1, r0
    lsrs r1, #2
    ldr r4, [r7, #{x}]
    adds r4, r1
    str r4, [r7, #{untested}]
    b .Lgo_on\@

3:  subs r0, r1
    lsrs r0, #2
    ldr r4, [r7, #{x}]
    adds r4, r0
    str r4, [r7, #{untested}]
.Lended\@:
.endm

    push {{r4-r7, lr}}
  .if FINDS
    find
  .else
    claim
  .endif
    pop {{r4-r7, pc}}

.purgem claim
.purgem find
