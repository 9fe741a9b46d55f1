@ Draws a batch of small triangles and dots with Thumb-2: `portable.rs` and `edges.rs` in one loop.
@ r0 points to a `Job`.
@
@ From row to row:
@   r7   the address of the row's colours     r4   the colour mask
@   r9   the left edge                        r10  the right edge
@   r8   depth: the step across               r12  depth: the value at the row's column 0
@   r11  colour: the step across, or the one  lr   colour: the value at the row's column 0
@ With a texture, r8 is the row and r11 the record's gradients instead.

.set RUNGS, MAX_WIDTH / 2
.set STEP_BYTES, 6
.set SECOND_PIXEL, 14 + 10 * SMOOTH
.set RUNG_BYTES, 24 + 20 * SMOOTH

@ Sets two registers to the higher and the lower of two points on the screen. Either may be `_`.
.macro order higher, lower, a, b
  .if DSP
    ssub16 r4, \a, \b
    sel \higher, \b, \a
   .ifnc \lower, _
    sel \lower, \a, \b
   .endif
  .else
    cmp \a, \b
   .ifnc \lower, _
    ite lt
    movlt \lower, \b
    movge \lower, \a
   .endif
    ite lt
    movlt \higher, \a
    movge \higher, \b
  .endif
.endm

@ Turns a point into the address of the first row at or below it, by the pitch r4 and the colours r5.
.macro row_address point
    @ Rounding up by adding 31 would overflow below row 1,023.
    sub \point, #1 << 16
    asr \point, #21
    add \point, #1
    mla \point, \point, r4, r5
.endm

@ `Edge::new`, for the row that is r3 sub-pixels down, from the inverse heights r6 and 0xffff in r5.
.macro edge x, slope, from, to
  .if DSP
    ssub16 \x, \to, \from
    lsr r4, \x, #16
    ldr r4, [r6, r4, lsl #2]
    smulwb r4, r4, \x
  .else
    asrs r4, \to, #16
    sub r4, r4, \from, asr #16
    ldr r4, [r6, r4, lsl #2]
    sub \x, \to, \from
    lsl \x, #16
    smull \x, r4, r4, \x
  .endif
    subs r4, #1
    str r4, [sp, #\slope]
    sub \x, r3, \from, asr #16
    mul \x, \x, r4
    add \x, \x, \from, lsl #16
    add \x, r5, \x, asr #5
.endm

@ One pixel: depth r2 and colour r3 against the \nearest so far, which came from the address \depth.
.macro pixel nearest, depth, color
    cmp r2, \nearest
    ble 1f
    str r2, \depth
  .if SMOOTH
    and r5, r3, r4
    orr r5, r5, r5, lsr #16
    strh r5, \color
  .else
    strh r4, \color
  .endif
1:
.endm

.macro step_across
    add r2, r8
  .if SMOOTH
    add r3, r11
  .endif
.endm

@ Readies the pixels from column r5 up to column r0, which becomes their colours as r1 their depths.
.macro start_span
    mla r2, r8, r5, r12
  .if SMOOTH
    mla r3, r11, r5, lr
  .endif
    ldr r1, [sp, #DEPTHS]
    add r0, r7, r0, lsl #1
    add r1, r1, r0, lsl #1
.endm

@ Goes down a row, and on to \row unless that is the trapezoid's foot.
.macro step_down row
    ldm sp, {{r0-r3, r5, r6}}
    add r9, r0
    add r10, r1
  .if TEXTURED
    add r8, #1
  .else
    add r12, r2
  .endif
  .if SMOOTH
    add lr, r3
  .endif
    add r7, r6
    cmp r7, r5
    bne \row
.endm

@ The rows of a narrow triangle within the picture. A span enters the ladder as many pixels from its
@ end as it has. A rung draws two, so a span of odd length first goes by a step that loads one depth.
.macro quick_rows row
\row:
    lsr r5, r9, #16
    lsr r0, r10, #16
    subs r6, r0, r5
    ble 2f
    start_span
    tbh [pc, r6, lsl #1]
3:  .set RUNG, RUNGS
    .hword 0
    .rept RUNGS
    .set RUNG, RUNG - 1
    .hword (4f - 3b + RUNG * STEP_BYTES) / 2
    .hword (5f - 3b + RUNG * RUNG_BYTES) / 2
    .endr
4:  .rept RUNGS
    ldr.n r6, [r1, #8 * RUNG + 4]
    b.w 5f + RUNG * RUNG_BYTES + SECOND_PIXEL
    .set RUNG, RUNG + 1
    .endr
    .set RUNG, 0
5:  .rept RUNGS
    ldrd r5, r6, [r1, #8 * RUNG]
    pixel r5, "[r1, #8 * RUNG]", "[r0, #4 * RUNG]"
    step_across
    pixel r6, "[r1, #8 * RUNG + 4]", "[r0, #4 * RUNG + 2]"
    .set RUNG, RUNG + 1
   .if RUNG < RUNGS
    step_across
   .endif
    .endr
2:  step_down \row
.endm

@ Sets r5 and r0 to the span's ends within the picture, and r6 to minus its length.
.macro clamp_span empty
    usat r5, #15, r9, asr #16
    asr r0, r10, #16
    ldr r1, [sp, #PITCH]
    cmp r0, r1, lsr #1
    it gt
    lsrgt r0, r1, #1
    subs r6, r5, r0
    bge \empty
    adds r0, #MAX_WIDTH
.endm

@ The rows of any triangle.
.macro checked_rows row
\row:
    clamp_span 3f
    start_span
2:  ldr r5, [r1, r6, lsl #2]
    pixel r5, "[r1, r6, lsl #2]", "[r0, r6, lsl #1]"
    step_across
    adds r6, #1
    bne 2b
3:  step_down \row
.endm

@ `Gradient::at` column r5 of row r8, from the next gradient at lr.
.macro next_gradient value, across
    ldm lr!, {{\value, \across, r12}}
    mla \value, \across, r5, \value
    mla \value, r12, r8, \value
.endm

@ The rows of a triangle with a texture, whose sampler fills the end of the texels on the stack.
.macro textured_rows row
\row:
    clamp_span 3f
    add r4, r7, r0, lsl #1
    add lr, r11, #12
    next_gradient r0, r1
    strd r0, r1, [sp, #PATH]
    next_gradient r0, r1
    strd r0, r1, [sp, #PATH + 12]
    ldr r0, [sp, #TEXTURE]
    add r1, sp, #PATH
    add r3, sp, #TEXELS_END
    add r2, r3, r6, lsl #1
    ldr r12, [r0, #{sampler}]
    blx r12

    @ r4, r5 and lr are the ends of the colours, the depths and the texels.
    mov lr, r11
    next_gradient r0, r1
    add lr, #24
    next_gradient r2, r3
    ldr r5, [sp, #DEPTHS]
    add r5, r5, r4, lsl #1
    add lr, sp, #TEXELS_END
    push {{r7-r11}}
    mov r11, #3 << 20
    ldr r12, =2047 << 21
2:  ldr r7, [r5, r6, lsl #2]
    cmp r0, r7
    ble 1f
    str r0, [r5, r6, lsl #2]

    @ `shades::times_packed`. Each product is so scaled that its upper word has the channel in place.
    ldrh r7, [lr, r6, lsl #1]
    and r8, r7, #31 << 11
    orr r8, #3 << 9
    and r9, r2, r12
    umull r9, r10, r8, r9
    and r8, r7, #63 << 5
    orr r8, #3 << 3
    lsl r9, r2, #21
    umull r9, r8, r8, r9
    bfi r10, r8, #0, #11
    bfi r11, r7, #22, #5
    ubfx r9, r2, #11, #10
    umull r9, r8, r11, r9
    bfi r10, r8, #0, #5
    strh r10, [r4, r6, lsl #1]
1:  add r0, r1
    add r2, r3
    adds r6, #1
    bne 2b
    pop {{r7-r11}}
3:  step_down \row
.endm

@ `draw_dot` for each dot in a row of them: r0 is its place, r1 its depth and r2 its colour.
.macro dots done, triangle
    add r7, sp, #FOR_DOTS
    ldm r7, {{r7-r10}}
1:  add r0, r9
    cmp r0, r10
    bhs 2f
    ldr r11, [r8, r0, lsl #2]
    cmp r1, r11
    ble 2f
    str r1, [r8, r0, lsl #2]
    strh r2, [r7, r0, lsl #1]
2:  cmp r3, r4
    beq \done
    ldm r3!, {{r0-r2}}
    cmp r2, r0
    blt 1b
    b \triangle
.endm

@ A macro, so that its labels are its own each time the file is included.
.macro triangles
    push {{r4-r11, lr}}
    sub sp, #FRAME - STOP
    ldm r0, {{r0-r12, lr}}
    push {{r0-r12, lr}}
    sub sp, #PITCH
  .if TEXTURED
    movs r0, #0
    str r0, [sp, #PATH + 8]
    str r0, [sp, #PATH + 20]
  .endif
    b .Lnext\@

  .if SMOOTH
.Ldots\@:
    dots .Ldone\@, .Ltriangle\@
  .endif
.Ldone\@:
    add sp, #FRAME
    pop {{r4-r11, pc}}

    @ At the foot of a trapezoid one edge turns a corner, unless the triangle or the band has ended.
.Lturn\@:
    str r0, [sp, #STOP_ADDRESS]
    ldr r3, [sp, #RECORDS]
    ldrd r1, r2, [r3, #4 - RECORD_BYTES]
    order r3, _, r1, r2
    asrs r3, #16
    adds r3, #31
    bic r3, #31
    ldr r6, [sp, #INVERSE_HEIGHTS]
    movw r5, #0xffff
    cmp r3, r2, asr #16
    blt .Lleft_turns\@
.Lright_turns\@:
    edge r10, RIGHT_SLOPE, r2, r1
    b .Lrows\@
.Lleft_is_past\@:
    str r10, [sp, #STOP_ADDRESS]
    edge r10, RIGHT_SLOPE, r0, r2
.Lleft_turns\@:
    edge r9, LEFT_SLOPE, r1, r2
    b .Lrows\@

  .if !TEXTURED
    checked_rows .Lchecked\@
    b .Lfoot\@
  .endif

.Lskip\@:
    adds r3, #RECORD_BYTES - 12
    @ Finds the next triangle that touches the band: r0 its top, r1 its left, r2 its right corner.
    @ r5 is the first point below the band, and r6 the first below its top row.
.Lrecord\@:
    cmp r3, r4
    beq .Ldone\@
    ldm r3!, {{r0-r2}}
  .if SMOOTH
    cmp r2, r0
    blt .Ldots\@
  .endif
.Ltriangle\@:
    cmp r0, r5
    bge .Lskip\@
    cmp r1, r6
    bge 1f
    cmp r2, r6
    blt .Lskip\@

    @ r7 is its first row.
1:  add r7, r0, #31 << 16
    cmp r0, r6
    it lt
    movlt r7, r6
    asrs r7, #21
  .if TEXTURED
    mov r8, r7
    mov r11, r3
    adds r3, #RECORD_BYTES - 12
  .elseif SMOOTH
    ldm r3!, {{r4, r8-r12}}
    strd r9, r12, [sp, #DEPTH_DOWN]
    str r10, [sp, #MARK]
    mla lr, r12, r7, r10
    mla r12, r9, r7, r4
  .else
    ldm r3!, {{r4, r8, r9, r11}}
    str r9, [sp, #DEPTH_DOWN]
    mla r12, r9, r7, r4
  .endif
    str r3, [sp, #RECORDS]

    @ The addresses of that row, and of those where it turns a corner (r9) and ends (r10).
    order r9, r10, r1, r2
    order r9, _, r9, r5
    order r10, _, r10, r5
    ldrd r4, r5, [sp, #PITCH]
    row_address r9
    row_address r10
    str r10, [sp, #STOP]
    lsls r3, r7, #5
    mla r7, r7, r4, r5

    @ An edge from the top is followed unless its corner is already passed.
    ldr r6, [sp, #INVERSE_HEIGHTS]
    movw r5, #0xffff
    cmp r3, r1, asr #16
    bge .Lleft_is_past\@
    cmp r3, r2, asr #16
    blt 1f
    str r10, [sp, #STOP_ADDRESS]
    edge r9, LEFT_SLOPE, r0, r1
    b .Lright_turns\@
1:  str r9, [sp, #STOP_ADDRESS]
    edge r9, LEFT_SLOPE, r0, r1
    edge r10, RIGHT_SLOPE, r0, r2

.Lrows\@:
  .if TEXTURED
    textured_rows .Lrow\@
  .elseif SMOOTH
    ldr r4, =0xf81f07e0
    ldr r0, [sp, #MARK]
    lsls r0, #31
    bmi .Lchecked\@
    quick_rows .Lrow\@
  .else
    movs r4, r11
    bmi .Lchecked\@
    quick_rows .Lrow\@
  .endif
.Lfoot\@:
    ldr r0, [sp, #STOP]
    cmp r7, r0
    bne .Lturn\@
.Lnext\@:
    add r3, sp, #RECORDS
    ldm r3, {{r3-r6}}
    b .Lrecord\@
    .ltorg
.endm

triangles

.irp name, order, row_address, edge, pixel, step_across, start_span, step_down, quick_rows
    .purgem \name
.endr
.irp name, clamp_span, checked_rows, next_gradient, textured_rows, dots, triangles
    .purgem \name
.endr
