@ `Walk::triangle` for each triangle from r2 up to r3, with r0 the walk and r1 the cache. Braces
@ are doubled because Rust reads this as a format string, and single ones name a field's offset.

@ The stack frame, after what `dots.s` keeps at its start. A `Face` runs from BACK to WEIGHTS.
.set COLORS, 0                      @ For `gradients.s`.
.set INVERSE, 12
.set MIDDLE, 16
.set NEXT_VALUES, 24
.set UV, 28
.set BACK, 52
.set CORNERS, 56
.set EXTENT, 68
.set AREA, 84
.set TRIANGLE, 88
.set WEIGHTS, 92
.set LAST_TRIANGLE, 96
.set CACHE, 100
.set WALK, 104
.set RECORD, 108
.set MARK, 112                      @ `Small::mark`
.set FRAME, 116

@ `Walk::fetch`, and the vertex's point and depth. It keeps those of the corners before.
.macro fetch vertex, point, depth, corner
  .if \corner == 0
    ldrh r1, [triangle, #6]!
  .else
    ldrh r1, [triangle, #2 * \corner]
  .endif
    and r0, r1, #63
    add \vertex, cache, r0, lsl #4
    ldm \vertex, {{r0, \point, \depth}}
    cmp r0, r1
    beq 1f
  .if \corner > 0
    cmp \vertex, first
   .if \corner > 1
    beq 2f
    cmp \vertex, second
   .endif
    bne 3f
2:  add \vertex, cache, #(63 + \corner) << 4  @ Its spare slot.
3:
  .endif
    mov r0, walk
    mov r2, \vertex
    bl {project}
    ldrd \point, \depth, [\vertex, #{point}]
  .if \corner > 1
    ldrd second_point, r3, [second, #{point}]
  .endif
1:
.endm

@ `face::bounds` and `face::covered` of x and y at once. Each half ends as 16 times a pixel, and
@ a fraction.
.macro covered low, high
    ssub16 r0, first_point, second_point
    sel \low, second_point, first_point
    sel \high, first_point, second_point
    ssub16 r0, third_point, \low
    sel \low, \low, third_point
    ssub16 r0, third_point, \high
    sel \high, third_point, \high
    mov r0, #31 << 16 | 31
  .if LISTS
    shadd16 \low, \low, r0
  .else
    ldr lr, [walk, #{margin}]
    add lr, lr, lr, lsl #16
    ssub16 r0, r0, lr
    shadd16 \low, \low, r0
    sadd16 r0, r0, lr
    sadd16 r0, r0, lr
  .endif
    shadd16 \high, \high, r0
.endm

@ a, b, c = b, c, a
.macro rotate a, b, c
    mov r4, \a
    mov \a, \b
    mov \b, \c
    mov \c, r4
.endm

.macro swap a, b
    eor \a, \b
    eor \b, \a
    eor \a, \b
.endm

@ Adds one to a tally if the top row is counted here. Uses r2.
.macro count tally
    ldr r2, [walk, #{counted}]
    cmp top, r2
    blt 1f
    ldr r2, [walk, #\tally]
    adds r2, #1
    str r2, [walk, #\tally]
1:
.endm

@ A macro, so that its labels are its own each time the file is included.
.macro walk_triangles
    name walk r11, first r8, second r9, third r10, cache r6, triangle r7, area r5
    name first_point r4, second_point r2, third_point r12
    name top r0, bottom lr, left r1, right r3, height r6, width r7
    push {{r4-r11, lr}}
    sub sp, #FRAME
    subs r2, #6
    subs r3, #6
    movs r4, #0
    str r4, [sp, #BACK]
    strd r2, r4, [sp, #TRIANGLE]
    strd r3, r1, [sp, #LAST_TRIANGLE]
    str r0, [sp, #WALK]
    b .Lresume\@

.Lelsewhere\@:
    ldrd r0, r2, [walk, #{counted}]
    cmp r0, r1, asr #20
    bgt .Lnext\@
    cmp r2, r1, asr #20
    ble .Lnext\@
.Lunusual\@:
    mov r0, walk
    mov r1, cache
    mov r2, triangle
    bl {triangle}
    b .Lnext\@

.Ltwo_sided\@:
    cmp area, #0
    beq .Lunusual\@
    ldr r0, [walk, #{mirror}]
    eors r0, area
    mvns r0, r0
    lsrs r0, #31
    str r0, [sp, #BACK]
    b .Lshows\@

.Ldone\@:
    add sp, #FRAME
    pop {{r4-r11, pc}}

.Lrejected\@:
    count {rejected}
.Lresume\@:
    ldrd cache, walk, [sp, #CACHE]
    ldr triangle, [sp, #TRIANGLE]
.Lnext\@:
    ldr r0, [sp, #LAST_TRIANGLE]
    cmp triangle, r0
    beq .Ldone\@
    fetch first, first_point, r5, 0
    fetch second, second_point, r3, 1
    fetch third, third_point, lr, 2
    orrs r5, r3
    orrs r5, lr
    bmi .Lunusual\@

    @ `Point::area` and `Walk::faces_away`.
    smusdx area, first_point, second_point
    smlsdx area, second_point, third_point, area
    smlsdx area, third_point, first_point, area
    ldr r0, [walk, #{shown}]
    muls r0, area, r0
    bmi .Lnext\@
    beq .Ltwo_sided\@

.Lshows\@:
    covered r1, r3
    ldrd r0, lr, [walk, #{region}]
    cmp lr, r1, asr #20
    ble .Lelsewhere\@
    cmp r0, r3, asr #20
    bge .Lelsewhere\@

    @ `Walk::send`.
    str triangle, [sp, #TRIANGLE]
    asrs top, r1, #20
    asr bottom, r3, #20
    sbfx left, r1, #4, #12
    sbfx right, r3, #4, #12
    subs height, bottom, top
    ble .Lrejected\@
    subs width, right, left
    ble .Lrejected\@
    strd top, bottom, [sp, #EXTENT]
    strd left, right, [sp, #EXTENT + 8]

    @ `face::arranged`.
    negs area, area
    bpl 1f
    negs area, area
    swap second, third
    swap second_point, third_point
1:  cmp second_point, third_point
    ble 1f
    cmp first_point, third_point
    ble 2f
    rotate first, third, second
    b 2f
1:  cmp first_point, second_point
    ble 2f
    rotate first, second, third
2:
  .if LISTS
    list_small .Lresume\@
  .endif

    ldr top, [sp, #EXTENT]
    ldrd left, right, [sp, #EXTENT + 8]
    ldrd r2, r4, [walk, #{kept_columns}]
    cmp left, r4
    bge .Lrejected\@
    cmp right, r2
    ble .Lrejected\@
    count {drawn}
    complete_face
    mov r0, walk
    bl {emit}
    b .Lresume\@
    .ltorg
.endm

@ Stores the rest of the `Face`, and points r1 to it.
.macro complete_face
    strd first, second, [sp, #CORNERS]
    str third, [sp, #CORNERS + 8]
    str area, [sp, #AREA]
    add r1, sp, #BACK
.endm

walk_triangles

.irp old, fetch, covered, rotate, swap, count, complete_face, walk_triangles
    .purgem \old
.endr
.irp old, cover, light, look_flat, list_small, inverse_area, dots
    .purgem \old
.endr
.irp old, gradient, slope, channel, color_gradient, list_gradients, name
    .purgem \old
.endr
