@ `claim` with Thumb-2, or if FINDS is set, `Runs::find_in_part` around it. Braces are doubled
@ because Rust reads this as a format string, and single ones name a field's offset.

@ Claims two, four or eight depths at r0 if all are empty, which one sign tells.
.macro claim_empty count, occupied
  .if \count == 8
    ldm r0, {{r4-r11}}
    .irp other, r8, r9, r10, r11
    and r4, \other
    .endr
  .elseif \count == 4
    ldm r0, {{r4-r7}}
  .else
    ldrd r4, r5, [r0]
  .endif
  .if \count > 2
    ands r4, r7
    ands r4, r6
  .endif
    ands r4, r5
    bpl \occupied
    adds r4, r2, r3
  .if \count == 2
    stm r0!, {{r2, r4}}
    adds r2, r4, r3
    .exitm
  .endif
    adds r5, r4, r3
    adds r6, r5, r3
  .if \count == 4
    stm r0!, {{r2, r4-r6}}
    adds r2, r6, r3
  .else
    adds r7, r6, r3
    add r8, r7, r3
    add r9, r8, r3
    add r10, r9, r3
    stm r0!, {{r2, r4-r10}}
    add r2, r10, r3
  .endif
.endm

.macro claim_one hidden
    ldr r4, [r0]
    cmp r2, r4
    ble \hidden
    stm r0!, {{r2}}
    adds r2, r3
.endm

@ Claims from the depth at r0 up to lr, for the new depth r2 and its step r3. It goes to \all, or
@ falls through with r0 at the first that it did not claim.
.macro claim all
2:  sub r1, lr, #32
    cmp r0, r1
    bhi 1f
3:  claim_empty 8, 4f
    cmp r0, r1
    bls 3b
1:  sub r1, lr, r0
    lsls r4, r1, #28
    bcc 1f
    claim_empty 4, 4f
1:  lsls r4, r1, #28
    bpl 6f
    claim_empty 2, 6f
    b 6f

    @ Four that may not be empty.
4:  sub r1, lr, #16
1:  .rept 4
    claim_one 7f
    .endr
    cmp r4, #0
    blt 2b
    cmp r0, r1
    bls 1b
    b 6f

    @ The last few.
5:  stm r0!, {{r2}}
    adds r2, r3
6:  cmp r0, lr
    beq \all
    claim_one 7f
    cmp r0, lr
    beq \all
    claim_one 7f
    b 6b
7:  cmp r4, #0
    blt 5b
.endm

@ r12 is the runs. r4 and r6 are the columns left to test, r7 their span's first, and r8 their row.
.macro find
    mov r12, r0
.Lgo_on\@:
    add lr, r12, #{x}
    ldm lr, {{r0, r4, r6-r8}}
    cmp r4, r6
    bge .Lrow\@
    ldr r9, [r12, #{width}]
    b .Ltest\@

.Lended\@:
    movs r0, #0
    str r8, [r12, #{y}]
    pop {{r4-r11, pc}}

.Lrow\@:
    ldm r12, {{r0-r3, r5, r6}}
    subs r6, #1
    cmp r8, r6
    beq .Lended\@
    add r8, #1
    usat r4, #15, r0, asr #16
    asrs r6, r2, #16
    adds r0, r1
    adds r2, r3
    stm r12, {{r0-r2}}
    ldr r9, [r12, #{width}]
    cmp r6, r9
    it gt
    movgt r6, r9
    cmp r4, r6
    bge .Lrow\@
    movs r7, r4

    @ The run is noted as if it will reach the span's end.
.Ltest\@:
    add r0, r12, #{depths}
    ldm r0, {{r0, r2, r3, r5, r10}}
    mla r2, r4, r3, r2
    mla r2, r8, r5, r2
    mla r9, r8, r9, r4
    add r0, r0, r9, lsl #2
    add r9, r10, r9, lsl #1
    movs r5, r6
    stm lr, {{r4-r9}}
    subs r5, r4
    add lr, r0, r5, lsl #2
    claim .Lclaimed\@

    sub r1, lr, r0
    ldrd r4, r5, [r12, #{x}]
    sub r5, r5, r1, lsr #2
    cmp r5, r4
    beq 1f
    str r5, [r12, #{untested}]
.Lclaimed\@:
    ldrd r4, r5, [r12, #{x}]
    subs r0, r5, r4
    pop {{r4-r11, pc}}

    @ `count_hidden`.
1:  adds r5, #1
    adds r0, #4
    cmp r0, lr
    beq 2f
    adds r2, r3
    ldr r4, [r0]
    cmp r2, r4
    ble 1b
2:  str r5, [r12, #{untested}]
    b .Lgo_on\@
.endm

    push {{r4-r11, lr}}
  .if FINDS
    find
  .else
    mov lr, r1
    claim 8f
8:  pop {{r4-r11, pc}}
  .endif

.irp name, claim_empty, claim_one, claim, find
    .purgem \name
.endr
