@ `Walk::triangle` for each triangle from r2 up to r3, with r0 the walk and r1 the cache. Braces
@ are doubled because Rust reads this as a format string, and single ones name a field's offset.
@
@ r7 is the walk throughout, and r4, r5 and r6 are the corners.

@ `Walk::fetch`. r2 is the cache and r3 the triangle.
.macro fetch vertex, corner
    ldrh r1, [r3, #2 * \corner]
    lsls \vertex, r1, #26
    lsrs \vertex, #22
    adds \vertex, r2
    ldr r0, [\vertex]
    cmp r0, r1
    beq 1f
  .if \corner > 0
    cmp \vertex, r4
   .if \corner > 1
    beq 2f
    cmp \vertex, r5
   .endif
    bne 3f
2:  movs \vertex, #63 + \corner      @ Its spare slot.
    lsls \vertex, #4
    adds \vertex, r2
3:
  .endif
    movs r0, r7
    movs r2, \vertex
    bl {project}
  .if \corner < 2
    ldr r2, [sp, #CACHE]
    ldr r3, [sp, #TRIANGLE]
  .endif
1:
.endm

@ Sets r3 and the flags to the corners' `Point::area`, unless one needs clipping.
.macro area unusual
    ldr r0, [r4, #{depth}]
    ldr r1, [r5, #{depth}]
    ldr r2, [r6, #{depth}]
    orrs r0, r1
    orrs r0, r2
    bmi \unusual
    ldr r0, [r4, #{point}]
    sxth r3, r0
    asrs r0, #16
    ldr r1, [r5, #{point}]
    sxth r2, r1
    subs r2, r3
    asrs r1, #16
    subs r1, r0
    mov r8, r1
    ldr r1, [r6, #{point}]
    mov r9, r1
    asrs r1, #16
    subs r1, r0
    muls r2, r1
    mov r1, r9
    sxth r1, r1
    subs r1, r3
    mov r3, r8
    muls r1, r3
    subs r3, r2, r1
.endm

@ `face::covered`, from two sub-pixel coordinates. Uses \margin.
.macro covered start, end, margin
    adds \start, #31
    adds \end, #31
  .if !LISTS
    ldr \margin, [r7, #{margin}]
    subs \start, \margin
    adds \end, \margin
  .endif
    asrs \start, #5
    asrs \end, #5
.endm

@ Adds one to a tally if the top row r0 is counted here.
.macro count tally, spare
    ldr \spare, [r7, #{counted}]
    cmp r0, \spare
    blt 1f
    ldr \spare, [r7, #\tally]
    adds \spare, #1
    str \spare, [r7, #\tally]
1:
.endm

@ A macro, so that its labels are its own each time the file is included.
.macro walk
    fixel_enter 4
    sub sp, #FRAME
    movs r7, r0
    movs r0, #0
    str r0, [sp, #BACK]
    str r0, [sp, #WEIGHTS]
    str r1, [sp, #CACHE]
    str r3, [sp, #END]
    subs r2, #6
    str r2, [sp, #TRIANGLE]
    b .Lnext\@

.Ldone\@:
    add sp, #FRAME
    fixel_leave 4

.Lunusual\@:
    movs r0, r7
    ldr r1, [sp, #CACHE]
    ldr r2, [sp, #TRIANGLE]
    bl {triangle}

.Lnext\@:
    ldr r3, [sp, #TRIANGLE]
    adds r3, #6
    str r3, [sp, #TRIANGLE]
    load_two r1, r2, sp, END
    cmp r3, r1
    beq .Ldone\@
    fetch r4, 0
    fetch r5, 1
    fetch r6, 2
    area .Lunusual\@
    beq .Lunusual\@

    @ `Walk::faces_away`, and whether it is the back that shows.
    ldr r0, [r7, #{shown}]
    muls r0, r3
    bmi .Lnext\@
    bne 1f
    ldr r0, [r7, #{mirror}]
    eors r0, r3
    mvns r0, r0
    lsrs r0, #31
    str r0, [sp, #BACK]

    @ `face::arranged`, which leaves the top point in r0 and the other two in r1 and r2.
1:  negs r0, r3
    bpl 1f
    movs r0, r3
    swap r5, r6, r1
1:  str r0, [sp, #AREA]
    ldr r0, [r4, #{point}]
    ldr r1, [r5, #{point}]
    ldr r2, [r6, #{point}]
    cmp r1, r2
    ble 1f
    cmp r0, r2
    ble 3f
    rotate r4, r6, r5, r3
    swap r0, r2, r3
    b 3f
1:  cmp r0, r1
    ble 3f
    rotate r4, r5, r6, r3
    swap r0, r1, r3
3:  cmp r1, r2
    bge 1f
    movs r1, r2
1:  asrs r0, #16
    asrs r1, #16
    covered r0, r1, r2

    load_two r2, r3, r7, {region}
    cmp r0, r3
    bge .Lbelow\@
    cmp r1, r2
    bgt .Lin_region\@
    ldr r2, [r7, #{counted}]
    cmp r0, r2
    b 1f
.Lbelow\@:
    ldr r2, [r7, #{counted} + 4]
    subs r2, #1
    cmp r2, r0
1:  bge 1f
    b .Lnext\@
1:  b .Lunusual\@

.Lrejected\@:
    count {rejected}, r1
    b .Lnext\@

    @ `Walk::send`.
.Lin_region\@:
    add r3, sp, #CORNERS
    stm r3!, {{r4-r6}}
    load_x r2, r4
    load_x r3, r5
    load_x r4, r6
    bounds r2, r3, r4, r5
    covered r2, r3, r4
    cmp r0, r1
    bge .Lrejected\@
    cmp r2, r3
    bge .Lrejected\@
    add r4, sp, #EXTENT
    stm r4!, {{r0-r3}}
  .if LISTS
    small .Lnext\@
  .endif
    add r3, sp, #EXTENT
    ldm r3, {{r0-r3}}
    load_two r4, r5, r7, {kept_columns}
    cmp r2, r5
    bge 2f
    cmp r3, r4
    ble 2f
    count {drawn}, r1
    movs r0, r7
    mov r1, sp
    bl {emit}
    b .Lnext\@
2:  b .Lrejected\@
    .ltorg
.endm

walk

.irp name, load_two, load_x, swap, rotate, bounds, cover, dot, times_inverse, round, slope, channel
    .purgem \name
.endr
.irp name, blend_terms, blended_rises, dots
    .purgem \name
.endr
.irp name, gradient, color_gradient, take, small, fetch, area, covered, count, walk
    .purgem \name
.endr
