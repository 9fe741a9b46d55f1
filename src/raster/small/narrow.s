@ Draws a batch of small triangles and dots with Thumb-1: `portable.rs` and `edges.rs` in one loop.
@ r0 points to a `Job`.
@
@ From row to row:
@   r7   the address of the row's colours     r4   the colour mask, or the one colour
@   r10  the left edge                        r11  the right edge
@   r8   depth: the step across               r12  depth: the value at the row's column 0
@   r9   colour: the step across              lr   colour: the value at the row's column 0
@ With a texture, r8 is the row and r9 the record's gradients instead.

.set RUNG_BYTES, 12 + 10 * SMOOTH
@ The instructions of `quick_rows` after its ladder, less the steps that the last rung omits, and
@ one more, since pc reads ahead.
.set LADDER_END_TO_PC, 2 * (25 + 3 * SMOOTH + 1)

@ The first row at or below a point.
.macro first_row to, point
    asrs \to, \point, #16
    adds \to, #31
    asrs \to, #5
.endm

@ The whole pixels of an edge.
.macro column to, edge
    mov \to, \edge
    asrs \to, #16
.endm

@ A gradient's value at column r5.
.macro at_column to, across, row_value
    mov \to, \across
    muls \to, r5
    add \to, \row_value
.endm

@ Takes a gradient from the record at r3, for row r7, and leaves its origin in r4.
.macro gradient row_value, across, down
    ldm r3!, {{r4, r5, r6}}
    mov \across, r5
    str r6, [sp, #\down]
    muls r6, r7
    adds r6, r4
    mov \row_value, r6
.endm

@ `Edge::new`, for the row that is r7 sub-pixels down. Uses r3 to r6.
.macro edge x, slope, from, to
    asrs r4, \from, #16
    ldr r6, [sp, #INVERSE_HEIGHTS]
    subs r5, \to, \from
    asrs r3, \to, #16
    subs r3, r4
    lsls r3, #2
    ldr r3, [r6, r3]
    sxth r5, r5
    uxth r6, r3
    lsrs r3, #16
    muls r6, r5
    muls r3, r5
    asrs r6, #16
    adds r3, r6
    subs r3, #1
    str r3, [sp, #\slope]
    subs r4, r7, r4
    muls r3, r4
    lsls r4, \from, #16
    adds r3, r4
    asrs r3, #5
    ldr r4, =0xffff
    adds r3, r4
    mov \x, r3
.endm

@ One pixel: depth r2 and colour r3 against the depths at r1 and the colours at r0.
.macro pixel place
    ldr r5, [r1, #4 * \place]
    cmp r2, r5
    ble 1f
    str r2, [r1, #4 * \place]
  .if SMOOTH
    movs r5, r3
    ands r5, r4
    lsrs r6, r5, #16
    orrs r5, r6
    strh r5, [r0, #2 * \place]
  .else
    strh r4, [r0, #2 * \place]
  .endif
1:
.endm

.macro step_across
    add r2, r8
  .if SMOOTH
    add r3, r9
  .endif
.endm

@ Sets r2 and r3 for column r5, and turns column r0 into its colours, with r1 its depths.
.macro start_span
    at_column r2, r8, r12
  .if SMOOTH
    at_column r3, r9, lr
  .endif
    ldr r1, [sp, #DEPTHS]
    lsls r0, #1
    adds r0, r7
    adds r1, r0
    adds r1, r0
.endm

@ Goes down a row, and sets the zero flag if that is the trapezoid's foot.
.macro step_down
    mov r0, sp
    ldm r0, {{r0-r3, r5, r6}}
    add r10, r0
    add r11, r1
  .if TEXTURED
    movs r2, #1
    add r8, r2
  .else
    add r12, r2
  .endif
  .if SMOOTH
    add lr, r3
  .endif
    adds r7, r6
    cmp r7, r5
.endm

@ The rows of a narrow triangle within the picture, from the label \row on. A span enters the ladder
@ as many rungs from its end as it has pixels. It is too long for a branch to cross, so it is first.
.macro quick_rows row
    .set RUNG, 0
    .rept MAX_WIDTH
    pixel RUNG
    .set RUNG, RUNG + 1
   .if RUNG < MAX_WIDTH
    step_across
   .endif
    .endr
2:  step_down
    beq 3f
\row:
    column r5, r10
    column r0, r11
    subs r6, r5, r0
    bge 2b
    start_span
    movs r5, #RUNG_BYTES
    muls r6, r5
    subs r6, #LADDER_END_TO_PC
    add pc, r6
3:
.endm

@ Sets r5 to the span's start within the picture, and r6 to its length there.
.macro clamp_span empty
    column r5, r10
    bpl 1f
    movs r5, #0
1:  column r6, r11
    ldr r0, [sp, #PITCH]
    lsrs r0, #1
    cmp r6, r0
    ble 1f
    movs r6, r0
1:  subs r6, r5
    ble \empty
.endm

@ The rows of any triangle. r7 is lent out as the end of each span's colours.
.macro checked_rows row
\row:
    clamp_span 3f
    movs r0, #MAX_WIDTH
    adds r0, r5
    start_span
    push {{r7}}
    lsls r7, r6, #1
    adds r7, r0
2:  pixel 0
    step_across
    adds r1, #4
    adds r0, #2
    cmp r0, r7
    bne 2b
    pop {{r7}}
3:  step_down
    bne \row
.endm

@ `Gradient::at` column r5 of row r4 into r0, and the step across into r1, from the gradient at r3.
.macro next_gradient
    ldm r3!, {{r0-r2}}
    muls r2, r4
    adds r0, r2
    movs r2, r1
    muls r2, r5
    adds r0, r2
.endm

@ Shifts a channel of `shades::times_packed` into r3, from the texel r0 and the colour r2. Each is
@ so many bits below the top of a word, and so many long.
.macro channel texel_place, texel_bits, color_place, color_bits
    lsls r1, r0, #\texel_place
    lsrs r1, #32 - \texel_bits
    lsls r1, #2
    adds r1, #3
    lsls r7, r2, #\color_place
    lsrs r7, #32 - \color_bits
    muls r1, r7
    lsrs r1, #\color_bits + 2
    lsls r3, #\texel_bits
    adds r3, r1
.endm

@ The rows of a triangle with a texture, whose sampler fills the end of the texels on the stack.
.macro textured_rows row
\row:
    clamp_span 3f
    mov r4, r8
    mov r3, r9
    adds r3, #12
    .irp ramp, PATH, PATH + 12
    next_gradient
    str r0, [sp, #\ramp]
    str r1, [sp, #\ramp + 4]
    .endr
    ldr r0, [sp, #TEXTURE]
    ldr r2, [r0, #{sampler}]
    mov r12, r2
    add r1, sp, #PATH
    add r3, sp, #TEXELS_END
    lsls r6, #1
    subs r2, r3, r6
    blx r12

    @ r12 and lr are the depth and its step, and r2 and r8 the colour and its. r5 is at the depths,
    @ r4 at the colours and r6 at the texels, which end at r9.
    mov r3, r9
    next_gradient
    mov r12, r0
    mov lr, r1
    adds r3, #24
    next_gradient
    movs r2, r0
    mov r3, r9
    push {{r3, r4, r7}}
    mov r8, r1
    adds r5, #MAX_WIDTH
    lsls r4, r5, #1
    adds r4, r7
    ldr r5, [sp, #12 + DEPTHS]
    adds r5, r4
    adds r5, r4
    add r0, sp, #12 + TEXELS_END
    mov r9, r0
    subs r6, r0, r6
2:  ldr r0, [r5]
    mov r1, r12
    cmp r1, r0
    ble 1f
    str r1, [r5]
    ldrh r0, [r6]
    lsrs r3, r0, #11
    lsls r3, #2
    adds r3, #3
    lsrs r1, r2, #21
    muls r3, r1
    lsrs r3, #13
    channel 21, 6, 21, 11
    channel 27, 5, 11, 10
    strh r3, [r4]
1:  add r12, lr
    add r2, r8
    adds r4, #2
    adds r5, #4
    adds r6, #2
    cmp r6, r9
    bne 2b
    pop {{r3, r4, r7}}
    mov r9, r3
    mov r8, r4
3:  step_down
    beq 1f
    b \row
1:
.endm

@ `draw_dot` for each dot in a row of them: r0 is its place, r1 its depth and r2 its colour.
.macro dots done, triangle
    add r7, sp, #FOR_DOTS
    ldm r7!, {{r5, r6}}
    ldr r7, [sp, #FOR_DOTS + 8]
    mov r8, r7
    ldr r7, [sp, #FOR_DOTS + 12]
    mov r9, r7
1:  add r0, r8
    cmp r0, r9
    bhs 2f
    lsls r0, #2
    ldr r7, [r6, r0]
    cmp r1, r7
    ble 2f
    str r1, [r6, r0]
    lsrs r0, #1
    strh r2, [r5, r0]
2:  cmp r3, r4
    beq \done
    ldm r3!, {{r0-r2}}
    cmp r2, r0
    blt 1b
    ldr r5, [sp, #RECORDS + 8]
    ldr r6, [sp, #RECORDS + 12]
    b \triangle
.endm

@ A macro, so that its labels are its own each time the file is included.
.macro triangles
    fixel_enter 4
    sub sp, #FRAME - STOP
    adds r0, #28
    ldm r0!, {{r1-r7}}
    push {{r1-r7}}
    subs r0, #56
    ldm r0!, {{r1-r7}}
    push {{r1-r7}}
    sub sp, #PITCH
  .if TEXTURED
    movs r0, #0
    str r0, [sp, #PATH + 8]
    str r0, [sp, #PATH + 20]
  .endif
    b .Lnext\@

  .if TEXTURED
    textured_rows .Lrow\@
  .else
    quick_rows .Lrow\@
  .endif

    @ At the foot of a trapezoid, one edge turns a corner, unless both have ended or the band has.
.Lfoot\@:
    ldr r7, [sp, #STOP]
    ldr r3, [sp, #BOTTOM]
    cmp r7, r3
    beq .Lnext\@
    lsls r7, #5
    ldr r3, [sp, #RECORDS]
    subs r3, #RECORD_BYTES - 4
    ldm r3!, {{r1, r2}}
    asrs r3, r1, #16
    cmp r3, r7
    bgt .Lright_turns\@
    asrs r3, r2, #16
    cmp r3, r7
    ble .Lnext\@
.Lleft_turns\@:
    edge r10, LEFT_SLOPE, r1, r2
    movs r1, r2
    b .Ltrapezoid\@
.Lright_turns\@:
    edge r11, RIGHT_SLOPE, r2, r1
    b .Ltrapezoid\@

  .if SMOOTH
.Ldots\@:
    dots .Ldone\@, .Ltriangle\@
  .endif
.Ldone\@:
    add sp, #FRAME
    fixel_leave 4

    @ Finds the next triangle that touches the band: r0 its top, r1 its left, r2 its right corner.
    @ r5 is the first point below the band, and r6 the first below its top row.
.Lnext\@:
    add r3, sp, #RECORDS
    ldm r3, {{r3-r6}}
    subs r3, #RECORD_BYTES - 12
.Lskip\@:
    adds r3, #RECORD_BYTES - 12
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
1:  asrs r7, r6, #21
    cmp r0, r6
    blt 1f
    first_row r7, r0
1:
  .if TEXTURED
    mov r8, r7
    mov r9, r3
    adds r3, #RECORD_BYTES - 12
  .elseif SMOOTH
    gradient r12, r8, DEPTH_DOWN
    gradient lr, r9, COLOR_DOWN
    str r4, [sp, #MARK]
  .else
    gradient r12, r8, DEPTH_DOWN
    ldm r3!, {{r4}}
    mov r9, r4
  .endif
    str r3, [sp, #RECORDS]
    lsls r7, #5

    @ An edge from the top is followed unless its corner is already passed.
    asrs r3, r1, #16
    cmp r3, r7
    ble 2f
    edge r10, LEFT_SLOPE, r0, r1
    asrs r3, r2, #16
    cmp r3, r7
    bgt 2f
    b .Lright_turns\@
2:  edge r11, RIGHT_SLOPE, r0, r2
    asrs r3, r1, #16
    cmp r3, r7
    bgt 1f
    b .Lleft_turns\@
1:  cmp r1, r2
    ble .Ltrapezoid\@
    movs r1, r2

    @ Draws down to the corner r1, or to the foot of the band.
.Ltrapezoid\@:
    first_row r3, r1
    add r0, sp, #PITCH
    ldm r0, {{r0-r2}}
    cmp r3, r2
    ble 1f
    movs r3, r2
1:  str r3, [sp, #STOP]
    asrs r7, #5
    muls r3, r0
    adds r3, r1
    muls r7, r0
    adds r7, r1
    str r3, [sp, #STOP_ADDRESS]
  .if TEXTURED
    b .Lrow\@
  .else
   .if SMOOTH
    ldr r4, =0xf81f07e0
    ldr r0, [sp, #MARK]
    lsls r0, #31
   .else
    mov r4, r9
    cmp r4, #0
   .endif
    bmi .Lchecked\@
    b .Lrow\@
    checked_rows .Lchecked\@
    b .Lfoot\@
  .endif
    .ltorg
.endm

triangles

.irp name, first_row, column, at_column, gradient, edge, pixel, step_across, start_span, step_down
    .purgem \name
.endr
.irp name, quick_rows, clamp_span, checked_rows, next_gradient, channel, textured_rows, dots
    .purgem \name
.endr
.purgem triangles
