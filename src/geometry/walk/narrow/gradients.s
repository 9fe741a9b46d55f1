@ The record of a small triangle, as part of `small.s`.

@ `mul_reciprocal` by r6. Uses r3.
.macro times_inverse value
    uxth r3, \value
    asrs \value, #16
    muls r3, r6
    muls \value, r6
    lsrs r3, #16
    adds \value, r3
.endm

@ Shifts right by one more than r2, to the nearest. Uses r3.
.macro round value
    asrs \value, r2
    asrs r3, \value, #1
    subs \value, r3
.endm

@ `Setup::small_gradient` of r7, r0 and r1, into the three words after the three at r12, which it
@ moves to them. The shares are r8 and r9 across and r10 and r11 down, and lr is the first point.
.macro gradient
    subs r0, r7
    subs r1, r7
    load_two r6, r2, sp, INVERSE
    lsls r6, #4
    subs r2, #3 + 7
    asrs r3, r0, #31
    eors r3, r0
    asrs r4, r1, #31
    eors r4, r1
    orrs r3, r4
    lsrs r3, #19
    beq 2f
1:  asrs r0, #6
    asrs r1, #6
    subs r2, #6
    lsrs r3, #6
    bne 1b
2:  dot r4, r8, r9
    dot r5, r10, r11
    times_inverse r4
    times_inverse r5

    @ r6 is how much the depth gains from the anchor to the corner.
    mov r0, lr
    asrs r6, r4, #5
    asrs r3, r5, #5
    lsls r1, r0, #27
    lsrs r1, #27
    muls r6, r1
    lsls r1, r0, #11
    lsrs r1, #27
    muls r1, r3
    adds r6, r1
    mvns r1, r2
    bmi 1f
    lsls r4, r1
    lsls r5, r1
    lsls r6, r1
    b 2f
1:  round r4
    round r5
    round r6
2:  subs r7, r6
    asrs r1, r0, #21
    sxth r0, r0
    asrs r0, #5
    dot r2, r4, r5
    subs r3, r7, r2
    mov r6, r12
    adds r6, #12
    mov r12, r6
    stm r6!, {{r3-r5}}
.endm

@ Adds one channel of `packed_blend` to \sum: the rises are r0 and r1, the shift r6 and its half r7.
.macro slope sum, first, second, place
    dot r2, \first, \second
    adds r2, r7
    asrs r2, r6
    lsls r2, #\place
    add \sum, r2
.endm

@ Adds a channel's value at the middle to r4, and its slopes across and down to r5 and lr.
.macro channel byte, place, spare_bits
    add r3, sp, #COLORS
    ldrb r2, [r3, #\byte]
    ldrb r0, [r3, #4 + \byte]
    ldrb r1, [r3, #8 + \byte]
  .if \spare_bits
    lsrs r2, #\spare_bits
    lsrs r0, #\spare_bits
    lsrs r1, #\spare_bits
  .endif
    subs r0, r2
    subs r1, r2
    lsls r2, #\place + 3
    adds r4, r2
    load_two r2, r3, sp, SHARES
    muls r2, r0
    muls r3, r1
    adds r2, r3
    adds r2, #128
    asrs r2, #8
    lsls r2, #\place
    adds r4, r2
    slope r5, r8, r9, \place
    slope lr, r10, r11, \place
.endm

@ `Setup::packed_colors`, into the record at r12, from the registers that `gradient` was
@ given. Leaves r12 after the record.
.macro color_gradient
    load_two r7, r6, sp, INVERSE
    .irp share, r8, r9, r10, r11
    mov r0, \share
    muls r0, r7
    mov \share, r0
    .endr

    @ The middle pixel takes the place of the extent.
    add r3, sp, #EXTENT
    ldm r3, {{r0-r3}}
    adds r1, r0
    asrs r1, #1
    adds r0, r2, r3
    asrs r0, #1
    str r0, [sp, #EXTENT]
    str r1, [sp, #EXTENT + 4]
    mov r2, lr
    sxth r3, r2
    asrs r2, #16
    lsls r0, #5
    subs r0, r3
    lsls r1, #5
    subs r1, r2
    dot r4, r8, r10
    dot r5, r9, r11
    subs r7, r6, #3
    asrs r4, r7
    asrs r5, r7
    str r4, [sp, #SHARES]
    str r5, [sp, #SHARES + 4]

    movs r7, #1
    lsls r7, r6
    lsrs r7, #1
    ldr r4, =4 << 21 | 4 << 11 | 4
    movs r5, #0
    mov lr, r5
    channel 2, 21, 0
    channel 1, 0, 0
    channel 0, 11, 1

    load_two r0, r1, sp, EXTENT
    mov r6, lr
    dot r2, r5, r6
    subs r4, r2
  .if !TEXTURED
    lsrs r4, #1
    lsls r4, #1
    ldr r0, [sp, #MARK]
    adds r4, r0
  .endif
    mov r0, r12
    adds r0, #12
    stm r0!, {{r4-r6}}
    mov r12, r0
.endm
