@ `Face::dots`, as part of `small.s`. The dots go from r4 on, in the batch of the writer r12.

@ The start of the stack frame. One load fetches the first seven words.
.set DOT_TERMS, 0                   @ The inverse area, and rises and a start for depth and for red and blue.
.set GREEN_TERMS, 28
.set ROW_STEPS, 36                  @ Of the parts and of the place.
.set BOX, 44                        @ Its width, and the end of the row after its last.

.macro dots
    name dot r4, parts r8, step r9, most r10, row_end r11, remaining r12
    ldr r2, [walk, #{width}]
    mla right, top, r2, right
    add right, #{dot_mark}
    mla height, height, r2, right
    str r2, [sp, #ROW_STEPS + 4]
    strd width, height, [sp, #BOX]
    mov row_end, right
    pkhbt lr, left, top, lsl #16

    @ `Face::dot` blends from these.
    mov r12, area
    inverse_area
    lsls area, #13
    rsb r0, r0, #32
    lsr r0, area, r0
    ldr r3, [first, #{depth}]
    ldr r1, [second, #{depth}]
    ldr r2, [third, #{depth}]
    subs r1, r3
    subs r2, r3
    asrs r1, #3
    asrs r2, #3
    stm sp, {{r0-r3}}
    ldr r3, [first, #{lit}]
    ldr r5, [second, #{lit}]
    ldr r6, [third, #{lit}]
    uxtb16 r2, r3
    uxtb16 r0, r5
    uxtb16 r1, r6
    subs r0, r2
    subs r1, r2
    strd r0, r1, [sp, #DOT_TERMS + 16]
    lsls r2, #8
    add r2, #0x800080
    ubfx r3, r3, #8, #8
    lsls r1, r3, #8
    adds r1, #0x80
    strd r2, r1, [sp, #DOT_TERMS + 24]
    pkhbt r0, r5, r6, lsl #16
    uxtb16 r0, r0, ror #8
    add r3, r3, r3, lsl #16
    ssub16 r0, r0, r3
    str r0, [sp, #GREEN_TERMS + 4]

    @ r1 and r2 run from the first corner to the other two, and r0 to the first pixel.
    ldr r3, [first, #{point}]
    ldr r1, [second, #{point}]
    ldr r2, [third, #{point}]
    ssub16 r1, r1, r3
    ssub16 r2, r2, r3
    lsl r0, lr, #5
    ssub16 r0, r0, r3

    @ Both parts share a word. r3 and r5 are their growth across.
    asrs r3, r2, #16
    negs r3, r3
    asrs r5, r1, #16
    smusdx parts, r2, r0
    add parts, parts, r3, asr #31
    smusdx r0, r0, r1
    add parts, parts, r0, lsl #16
    add step, r3, r5, lsl #16
    sxth r2, r2
    sub r2, r2, r1, lsl #16
    mls r2, width, step, r2
    str r2, [sp, #ROW_STEPS]
    add most, r12, r3, asr #31
    adds r3, r5
    cmp r3, #0
    it le
    addle most, #1
    lsl most, #16
    mov remaining, width

1:  tst parts, #0x80008000
    bne 2f
    add r0, parts, parts, lsl #16
    cmp r0, most
    bhs 2f

    @ `Face::dot`, with the shares in lr and r0.
    ldm sp, {{r0-r3, r5-r7}}
    smulwb lr, r0, parts
    smulwt r0, r0, parts
    mul r1, r1, lr
    mla r1, r2, r0, r1
    add r1, r3, r1, asr #5
    mla r7, r5, lr, r7
    mla r7, r6, r0, r7
    ldrd r3, r5, [sp, #GREEN_TERMS]
    smlabb r3, r5, lr, r3
    smlatb r3, r5, r0, r3
    lsrs r2, r7, #16
    lsrs r3, #10
    bfi r2, r3, #5, #6
    lsrs r7, #11
    bfi r2, r7, #0, #5
    sub r0, row_end, remaining
    stm dot!, {{r0-r2}}

2:  add parts, parts, step, lsl #5
    subs remaining, #1
    bne 1b
    add r0, sp, #ROW_STEPS
    ldm r0, {{r0, r1, remaining, lr}}
    add parts, parts, r0, lsl #5
    add row_end, r1
    cmp row_end, lr
    bne 1b

    @ `Writer::take`, of the dots that there were.
    ldr r0, [sp, #WALK]
    ldr r0, [r0, #{list}]
    ldr r1, [r0, #{batch_spare} + 4]
    subs r1, dot
    lsrs r1, #2
    str r1, [r0, #{batch_spare}]
.endm
