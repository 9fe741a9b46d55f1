@ Lists a small face in a plain material, as its pipeline would. It is part of `walk.s`.

@ Gives registers names, in pairs of a name and its register, until they are given others.
.macro name alias, register, others:vararg
    .unreq \alias
    \alias .req \register
  .ifnb \others
    name \others
  .endif
.endm

@ `Interval::cover`, on the batch of the writer r12. Uses r2 and r4.
.macro cover start, end, offset
    ldrd r2, r4, [r12, #\offset]
    cmp \start, r2
    bge 1f
    str \start, [r12, #\offset]
1:  cmp \end, r4
    ble 1f
    str \end, [r12, #\offset + 4]
1:
.endm

@ Lights a vertex if that has not been done on this side. r2 is whether that is the back.
.macro light vertex
    ldr r0, [\vertex, #{lit}]
    lsls r0, r2
    bmi 1f
    ldrd r0, r3, [walk, #{coloring}]
    mov r1, \vertex
    blx r3
  .ifnc \vertex, third
    ldr r2, [sp, #BACK]
  .endif
1:
.endm

@ Goes to \otherwise unless `Face::is_shallow`, or the face has gradients and `colors_look_flat`.
.macro look_flat otherwise
    name least r0, most r1
    ldr least, [first, #{depth}]
    ldr r2, [second, #{depth}]
    ldr r3, [third, #{depth}]
    cmp least, r2
    itee le
    movle most, r2
    movgt most, least
    movgt least, r2
    cmp r3, least
    it lt
    movlt least, r3
    cmp r3, most
    it gt
    movgt most, r3
    subs most, least
    cmp most, least, lsr #4
    ble 1f
    cmp height, #0
    bne \otherwise

    @ Each byte of r3 ends as a channel's contrast.
    ldr r2, [first, #{lit}]
    ldr r12, [second, #{lit}]
    usub8 r3, r2, r12
    sel r3, r2, r12
    sel r2, r12, r2
    ldr r12, [third, #{lit}]
    usub8 lr, r12, r3
    sel r3, r12, r3
    usub8 lr, r12, r2
    sel r2, r2, r12
    subs r3, r2
    lsrs most, #8
    .irp place, 0, 8, 16
    ubfx r2, r3, #\place, #8
    muls r2, most, r2
    cmp r2, least, lsr #4
    bgt \otherwise
    .endr
1:
.endm

@ `Setup::inverse_area`: the mantissa takes the area's place, and r0 is 32 less its bits.
.macro inverse_area
    clz r0, area
    lsls area, r0
    lsrs area, #21
    ldr r1, ={rough_reciprocals} - 2048
    ldrh area, [r1, area, lsl #1]
.endm

@ Lists the face and goes to \listed. Falls through if it cannot.
.macro list_small listed
    name words r4

    @ `Small::new`, `Face::most_dots` and `Face::is_sliver`. The height is kept only for dots.
    ldr r2, [walk, #{width}]
    cmp right, r2
    bgt .Lcrosses\@
    cmp left, #0
    blt .Lcrosses\@
  .if DOTS
    cmp height, #{tiny_rows}
    bgt 1f
    mul words, height, width
    adds r2, height, width
    add r2, words
    add words, words, words, lsl #1
    cmp r2, #{tiny_box}
    blt .Lsmall\@
  .endif
1:  movs r2, #0
    cmp width, #{small_width}
    ble 2f
    b 1f
.Lnot_small\@:
    b .Lgive_up\@
.Lcrosses\@:
    cmp left, r2
    bge .Lnot_small\@
    cmp right, #0
    ble .Lnot_small\@
1:  movs r2, #1
2:
  .if !TEXTURED
    str r2, [sp, #MARK]
  .endif
    adds r2, height, width
    cmp r2, #{small_size}
    bgt .Lnot_small\@
  .if BLENDS
    muls height, height, height
    subs height, #16
    cmp area, height, lsl #3
    blt .Lnot_small\@
    cmp area, #16
    blt .Lnot_small\@
    movs height, #0
  .endif
    movs words, #RECORD_WORDS

.Lsmall\@:
  .if BLENDS
    ldr r2, [sp, #BACK]
    light first
    light second
    light third
  .endif
  .if DOTS
    look_flat .Lnot_small\@
  .elseif TEXTURED
    complete_face
    ldrd r0, r3, [walk, #{mapping}]
    add r2, sp, #UV
    blx r3
    cmp r0, #0
    beq .Lnot_small\@
  .endif

    @ `Writer::room`, which leaves the writer in r12.
    ldrd r12, r0, [walk, #{list}]
    ldr r1, [r12, #{batch_painter}]
    ldr r2, [r12, #{batch_spare}]
    cmp r1, r0
    bne 1f
  .if TEXTURED
    ldr r0, [walk, #{list} + 8]
    ldr r1, [r12, #{batch_painter} + 4]
    cmp r1, r0
    bne 1f
  .endif
    cmp r2, words
    bhs 2f
1:  mov r0, walk
    mov r1, words
    bl {open_batch}
    ldr r12, [walk, #{list}]
    cbnz r0, 2f
    ldr top, [sp, #EXTENT]
    count {drawn}
    b \listed
2:  ldrd top, bottom, [sp, #EXTENT]
    ldrd left, right, [sp, #EXTENT + 8]
    cover top, bottom, {batch_extent}
    cover left, right, {batch_extent} + 8
    count {drawn}
    ldrd r2, r4, [r12, #{batch_spare}]
    sub r4, r4, r2, lsl #2
  .if DOTS
    cmp height, #0
    beq 9f
    dots
    b \listed
  .endif
9:  subs r2, #RECORD_WORDS
    str r2, [r12, #{batch_spare}]
    list_gradients
    b \listed
.Lgive_up\@:
.endm
