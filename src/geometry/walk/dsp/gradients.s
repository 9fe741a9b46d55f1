@ The record of a small triangle, as part of `small.s`.

@ `Setup::small_gradient` from the zeros of the area in r0 and its inverse in r12, which it stores.
.macro gradient
    name across r3, down r5, past r6, right_shift lr
    subs second_rise, first_value
    subs third_rise, first_value
    rsb right_shift, r0, #26 - 1
    eor r3, second_rise, second_rise, asr #31
    eor r5, third_rise, third_rise, asr #31
    orrs r3, r5
    lsrs r3, #19
    beq 2f
1:  asrs second_rise, #6
    asrs third_rise, #6
    sub right_shift, #6
    lsrs r3, #6
    bne 1b
2:  mul across, second_rise, second_across
    mla across, third_rise, third_across, across
    mul down, second_rise, second_down
    mla down, third_rise, third_down, down
    lsl r6, r12, #4
    smlawb across, across, r6, across
    smlawb down, down, r6, down

    asrs past, across, #5
    and r7, point, #31
    muls past, r7, past
    asrs r7, down, #5
    ubfx r0, point, #16, #5
    mla past, r7, r0, past

    @ The last bit of the shift rounds.
    mvns r7, right_shift
    bmi 1f
    lsls across, r7
    lsls down, r7
    lsls past, r7
    b 2f
1:  .irp value, across, down, past
    asr \value, right_shift
    sub \value, \value, \value, asr #1
    .endr
2:  subs first_value, past
    sbfx r6, point, #5, #11
    mls first_value, across, r6, first_value
    asrs r6, point, #21
    mls first_value, down, r6, first_value
    stm record!, {{first_value, across, down}}
.endm

@ Adds one channel of `packed_blend` to \sum, or starts it with the lowest.
.macro slope sum, of_second, of_third, place
    mla r2, r0, \of_second, half
    mla r2, r1, \of_third, r2
  .if \place
    asrs r2, shift
    add \sum, \sum, r2, lsl #\place
  .else
    asr \sum, r2, shift
  .endif
.endm

@ Adds a channel's value at the middle pixel and its slopes to the packed ones.
.macro channel byte, place, spare_bits
    ldrb r2, [sp, #COLORS + \byte]
    ldrb r0, [sp, #COLORS + 4 + \byte]
    ldrb r1, [sp, #COLORS + 8 + \byte]
  .if \spare_bits
    lsrs r2, #\spare_bits
    rsb r0, r2, r0, lsr #\spare_bits
    rsb r1, r2, r1, lsr #\spare_bits
  .else
    subs r0, r2
    subs r1, r2
  .endif
    lsls r2, #3 + 8
    add r2, #4 << 8 | 128
    mla r2, r0, second_share, r2
    mla r2, r1, third_share, r2
  .if \place
    asrs r2, #8
    add value, value, r2, lsl #\place
  .else
    asrs value, r2, #8
  .endif
    slope across, second_across, third_across, \place
    slope down, second_down, third_down, \place
.endm

@ `Setup::packed_colors`, which it stores with the mark.
.macro color_gradient
    name value r3, across r4, down r5, shift r6, half r7, second_share r12, third_share lr
    str record, [sp, #RECORD]
    .irp side, second_across, third_across, second_down, third_down
    mul \side, \side, r12
    .endr
    add r2, sp, #EXTENT
    ldm r2, {{r2-r5}}
    add r4, r5
    asrs r4, #1
    add r2, r3
    asrs r2, #1
    strd r4, r2, [sp, #MIDDLE]
    sxth r0, point
    rsb r0, r0, r4, lsl #5
    lsls r2, #5
    sub r2, r2, point, asr #16
    mul second_share, r0, second_across
    mla second_share, r2, second_down, second_share
    mul third_share, r0, third_across
    mla third_share, r2, third_down, third_share
    ldr shift, [sp, #INVERSE]
    rsb shift, shift, #32
    asr second_share, shift
    asr third_share, shift
    movs half, #4
    lsls half, shift
    adds shift, #3

    channel 1, 0, 0
    channel 0, 11, 1
    channel 2, 21, 0

    ldrd r0, r1, [sp, #MIDDLE]
    mls value, across, r0, value
    mls value, down, r1, value
    ldrd r0, r1, [sp, #RECORD]
  .if !TEXTURED
    bfi value, r1, #0, #1
  .endif
    stm r0, {{value, across, down}}
.endm

@ Writes the record at r4.
.macro list_gradients
    name record r4, point r1, first_value r2, second_rise r6, third_rise r7
    name second_across r8, third_across r9, second_down r10, third_down r11
  .if BLENDS
    ldr r0, [first, #{lit}]
    ldr r1, [second, #{lit}]
    ldr r2, [third, #{lit}]
    stm sp, {{r0-r2}}
  .else
    complete_face
    ldrd r0, r2, [walk, #{coloring}]
    blx r2
    ldr r1, [sp, #MARK]
    add r0, r0, r1, lsl #31
    str r0, [record, #24]
  .endif
    inverse_area
    mov r12, area
  .if BLENDS
    str r0, [sp, #INVERSE]
  .endif

    @ The corners, and `Setup::new`.
    ldrd point, first_value, [first, #{point}]
    ldrd r3, second_rise, [second, #{point}]
    ldrd r5, third_rise, [third, #{point}]
    stm record!, {{point, r3, r5}}
    ssub16 r3, r3, point
    ssub16 r5, r5, point
    asr second_across, r5, #16
    rsb second_across, #0
    asr third_across, r3, #16
    sxth second_down, r5
    sxth third_down, r3
    rsb third_down, #0

  .if TEXTURED
    add r3, sp, #UV
9:  str r3, [sp, #NEXT_VALUES]
    gradient
    ldr r3, [sp, #NEXT_VALUES]
    ldr r0, [sp, #INVERSE]
    ldm r3!, {{first_value, second_rise, third_rise}}
    add r5, sp, #UV + 24
    cmp r3, r5
    bls 9b
  .else
    gradient
  .endif
  .if BLENDS
    color_gradient
  .endif
.endm
