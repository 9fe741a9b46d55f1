@ Lists a small face in a plain material, as its pipeline would. It is part of `walk.s`.

@ The stack frame. It starts with a `Face`.
.set BACK, 0
.set CORNERS, 4
.set EXTENT, 16
.set AREA, 32
.set TRIANGLE, 36
.set WEIGHTS, 40
.set END, 44
.set CACHE, 48
.set WALK, 52
.set INVERSE, 56                    @ `Setup::inverse_area`
.set SHIFT, 60                      @ Its bits and three, which is what colours shift by.
.set SHARES, 64                     @ Those of the second and third corners at the middle.
.set COLORS, 72
.set DOT_WORDS, 84                  @ The most that its dots take, or zero if it is not tiny.
.set DEPTH_TERMS, 88                @ For `dots.s`.
.set RED_BLUE_TERMS, 100
.set GREEN_TERMS, 112
.set MARK, DEPTH_TERMS              @ `Small::mark`
.set NEXT_VALUES, DOT_WORDS
.set UV, DEPTH_TERMS + 4
.set FRAME, 124

.macro load_two first, second, base, offset
    ldr \first, [\base, #\offset]
    ldr \second, [\base, #\offset + 4]
.endm

.macro load_x to, vertex
    movs \to, #{point}
    ldrsh \to, [\vertex, \to]
.endm

.macro swap a, b, spare
    mov \spare, \a
    mov \a, \b
    mov \b, \spare
.endm

@ a, b, c = b, c, a
.macro rotate a, b, c, spare
    mov \spare, \a
    mov \a, \b
    mov \b, \c
    mov \c, \spare
.endm

@ `face::bounds`: the least of the three in \low and the greatest in \high.
.macro bounds low, high, third, spare
    cmp \low, \high
    ble 1f
    swap \low, \high, \spare
1:  cmp \third, \low
    bge 1f
    mov \low, \third
1:  cmp \third, \high
    ble 1f
    mov \high, \third
1:
.endm

@ `Interval::cover`, on the batch of the writer r6. Uses r4 and r5.
.macro cover start, end, offset
    load_two r4, r5, r6, \offset
    cmp \start, r4
    bge 1f
    str \start, [r6, #\offset]
1:  cmp \end, r5
    ble 1f
    str \end, [r6, #\offset + 4]
1:
.endm

@ r0 * \first + r1 * \second. Uses r3.
.macro dot to, first, second
    mov \to, \first
    muls \to, r0
    mov r3, \second
    muls r3, r1
    adds \to, r3
.endm

@ `Writer::take`, up to r12.
.macro take listed
    ldr r7, [sp, #WALK]
    ldr r2, [r7, #{list}]
    ldr r3, [r2, #{batch_spare} + 4]
    mov r0, r12
    subs r3, r0
    lsrs r3, #2
    str r3, [r2, #{batch_spare}]
    b \listed
    .ltorg
.endm

@ Lists the face, whose extent is r0 to r3, and goes to \listed. Falls through if it cannot.
.macro small listed
    @ `Small::new`, `Face::most_dots` and `Face::is_sliver`.
    subs r5, r1, r0
    subs r4, r3, r2
    ldr r6, [r7, #{width}]
    cmp r3, r6
    bgt 4f
    cmp r2, #0
    blt 4f
  .if DOTS
    cmp r5, #{tiny_rows}
    bgt 1f
    movs r6, r4
    muls r6, r5
    adds r0, r4, r5
    adds r0, r6
    cmp r0, #{tiny_box}
    bge 1f
    lsls r0, r6, #1
    adds r0, r6
    b 3f
  .endif
1:  movs r6, #0
    cmp r4, #{small_width}
    ble 2f
    b 1f
8:  b 9f
4:  cmp r2, r6
    bge 8b
    cmp r3, #0
    ble 8b
1:  movs r6, #1
2:  adds r4, r5
    cmp r4, #{small_size}
    bgt 8b
  .if BLENDS
    str r6, [sp, #MARK]
    muls r5, r5
    subs r5, #16
    lsls r5, #3
    ldr r4, [sp, #AREA]
    cmp r4, r5
    blt 8b
    cmp r4, #16
    blt 8b
    movs r0, #0
3:  str r0, [sp, #DOT_WORDS]
    mov r6, sp
    ldm r6, {{r2, r4-r6}}
    .set CORNER, 0
    .irp vertex, r4, r5, r6
    ldr r0, [\vertex, #{lit}]
    movs r1, r0
    lsls r1, r2
    bmi 1f
    load_two r0, r3, r7, {coloring}
    movs r1, \vertex
    blx r3
   .if CORNER < 2
    ldr r2, [sp, #BACK]
   .endif
1:  str r0, [sp, #COLORS + 4 * CORNER]
    .set CORNER, CORNER + 1
    .endr
  .else
    load_two r0, r2, r7, {coloring}
    mov r1, sp
    blx r2
    lsls r6, #31
    adds r0, r6
    str r0, [sp, #COLORS]
  .endif

    @ `Face::is_shallow`, or failing that a face whose colours are too close for perspective to show.
  .if DOTS
    ldr r1, [r4, #{depth}]
    ldr r2, [r5, #{depth}]
    ldr r3, [r6, #{depth}]
    bounds r1, r2, r3, r0
    subs r2, r1
    asrs r0, r1, #4
    cmp r2, r0
    ble 2f
    asrs r1, #2
    cmp r2, r1
    bgt 8b
    ldr r1, [sp, #DOT_WORDS]
    cmp r1, #0
    bne 8b
    add r3, sp, #COLORS
    ldm r3!, {{r0-r2}}
    ldr r3, =0x202020
    subs r0, r3
    subs r1, r0
    subs r2, r0
    orrs r1, r2
    ldr r3, =~0x3f3f3f
    tst r1, r3
    bne 8b
  .elseif TEXTURED
    load_two r0, r3, r7, {mapping}
    mov r1, sp
    add r2, sp, #UV
    blx r3
    cmp r0, #0
    beq 8b
  .endif

    @ `Writer::room`, for r1 words.
2:  ldr r0, [sp, #EXTENT]
    count {drawn}, r1
  .if DOTS
    ldr r1, [sp, #DOT_WORDS]
    cmp r1, #0
    bne 1f
  .endif
    movs r1, #RECORD_WORDS
1:  load_two r6, r0, r7, {list}
    ldr r2, [r6, #{batch_painter}]
    cmp r2, r0
    bne 1f
  .if TEXTURED
    ldr r0, [r7, #{list} + 8]
    ldr r2, [r6, #{batch_painter} + 4]
    cmp r2, r0
    bne 1f
  .endif
    ldr r2, [r6, #{batch_spare}]
    cmp r2, r1
    bhs 2f
1:  movs r0, r7
    bl {open_batch}
    cmp r0, #0
    bne 2f
    b \listed
2:  add r3, sp, #EXTENT
    ldm r3, {{r0-r3}}
    cover r0, r1, {batch_extent}
    cover r2, r3, {batch_extent} + 8
    add r6, sp, #CORNERS
    ldm r6, {{r4-r6}}

    @ `Setup::inverse_area`, with the zeros in r1.
    ldr r0, [sp, #AREA]
    movs r1, #8
    lsrs r2, r0, #16
    bne 1f
    movs r1, #16
    lsrs r2, r0, #8
    bne 1f
    movs r1, #24
    movs r2, r0
1:  ldr r3, ={zeros_in_byte}
    ldrb r2, [r3, r2]
    adds r1, r2
    lsls r0, r1
    lsrs r0, #21
    lsls r0, #1
    ldr r3, ={rough_reciprocals} - 2048
    ldrh r0, [r3, r0]
    movs r2, #32 + 3
    subs r2, r1
    str r0, [sp, #INVERSE]
    str r2, [sp, #SHIFT]

    @ The record at r12 starts with the corners, which dots write over. Then `Setup::new`.
    str r7, [sp, #WALK]
    ldr r2, [r7, #{list}]
    load_two r0, r3, r2, {batch_spare}
    lsls r1, r0, #2
    subs r3, r1
    mov r12, r3
    ldr r0, [r4, #{point}]
    ldr r1, [r5, #{point}]
    ldr r2, [r6, #{point}]
    stm r3!, {{r0-r2}}
    mov lr, r0
    asrs r3, r0, #16
    sxth r0, r0
    asrs r7, r2, #16
    subs r7, r3, r7
    mov r8, r7
    asrs r7, r1, #16
    subs r7, r3
    mov r9, r7
    sxth r2, r2
    subs r2, r0
    mov r10, r2
    sxth r1, r1
    subs r1, r0, r1
    mov r11, r1

  .if DOTS
    ldr r1, [sp, #DOT_WORDS]
    cmp r1, #0
    bne 1f
    b .Lgradients\@
1:  dots
    take \listed
  .endif

.Lgradients\@:
    ldr r7, [r4, #{depth}]
    ldr r0, [r5, #{depth}]
    ldr r1, [r6, #{depth}]
  .if TEXTURED
    add r3, sp, #UV
7:  str r3, [sp, #NEXT_VALUES]
    gradient
    ldr r3, [sp, #NEXT_VALUES]
    add r2, sp, #UV + 24
    cmp r3, r2
    beq 1f
    ldm r3!, {{r7}}
    ldm r3!, {{r0, r1}}
    b 7b
1:
  .else
    gradient
  .endif
  .if BLENDS
    color_gradient
  .else
    ldr r0, [sp, #COLORS]
    mov r1, r12
    str r0, [r1, #12]
    adds r1, #16
    mov r12, r1
  .endif
    take \listed
9:
.endm
