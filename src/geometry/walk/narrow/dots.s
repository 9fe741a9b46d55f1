@ `Face::dots`, as part of `small.s`.

@ Stores the first of three values and the rises from it to the others at \place on the stack.
@ The first is shifted left by \up and has \offset added; the rises are shifted right by \down.
.macro blend_terms place, up, offset, down
    subs r1, r0
    subs r2, r0
  .if \down
    asrs r1, #\down
    asrs r2, #\down
  .else
    lsls r0, #\up
    ldr r3, =\offset
    adds r0, r3
  .endif
    add r3, sp, #\place
    stm r3!, {{r0-r2}}
.endm

@ r2 = the rises at \place times the shares r0 and r1. Uses r3.
.macro blended_rises place
    load_two r2, r3, sp, \place + 4
    muls r2, r0
    muls r3, r1
    adds r2, r3
.endm

@ From the registers that `gradient` is given, and the first corner's x in r0 and y in r3.
@ Writes dots from r12 on, and leaves r12 after the last.
.macro dots
    ldr r1, [sp, #EXTENT]
    ldr r2, [sp, #EXTENT + 8]
    lsls r1, #5
    subs r1, r3
    lsls r2, #5
    subs r0, r2, r0
    dot r2, r8, r10
    dot r7, r9, r11

    @ Both parts share a word. r10 is theirs at the start of a row, r8 and r9 their steps across
    @ and down, and lr the most that they may add up to.
    mov r0, r8
    asrs r1, r0, #31
    adds r2, r1
    lsls r7, #16
    adds r7, r2
    mov r2, r9
    adds r3, r0, r2
    negs r3, r3
    asrs r3, #31
    adds r1, r3
    ldr r3, [sp, #AREA]
    adds r1, r3
    mov lr, r1
    lsls r2, #16
    adds r0, r2
    lsls r0, #5
    mov r8, r0
    mov r2, r11
    lsls r2, #16
    add r2, r10
    lsls r2, #5
    mov r9, r2
    mov r10, r7

    ldr r0, [r4, #{depth}]
    ldr r1, [r5, #{depth}]
    ldr r2, [r6, #{depth}]
    blend_terms DEPTH_TERMS, 0, 0, 3
    add r4, sp, #COLORS
    ldm r4, {{r4-r6}}
    ldr r7, =0xff00ff
    .irp index, 0, 1, 2
    movs r\index, r7
    .endr
    ands r0, r4
    ands r1, r5
    ands r2, r6
    subs r4, r0
    subs r5, r1
    subs r6, r2
    blend_terms RED_BLUE_TERMS, 8, 0x800080, 0
    movs r0, r4
    movs r1, r5
    movs r2, r6
    blend_terms GREEN_TERMS, 8, 0x8000, 0

    @ r5 is a pixel's place, r7 the end of its row, and r11 the end of the row after the last.
    load_two r2, r3, sp, INVERSE
    lsls r2, #16
    lsrs r2, r3
    str r2, [sp, #INVERSE]
    add r3, sp, #EXTENT
    ldm r3, {{r0-r3}}
    ldr r4, ={dot_mark}
    adds r2, r4
    adds r3, r4
    ldr r4, [sp, #WALK]
    ldr r4, [r4, #{width}]
    muls r0, r4
    muls r1, r4
    adds r5, r0, r2
    adds r7, r0, r3
    adds r1, r3
    mov r11, r1
    subs r3, r2
    str r3, [sp, #EXTENT]
    str r4, [sp, #EXTENT + 4]
    ldr r6, =0x80008000
    b 4f

    @ `Face::dot`, unless the pixel is past the third edge.
3:  uxth r0, r4
    lsrs r1, r4, #16
    adds r2, r0, r1
    cmp r2, lr
    bgt 6f
    ldr r2, [sp, #INVERSE]
    muls r0, r2
    muls r1, r2
    lsrs r0, #16
    lsrs r1, #16
    blended_rises DEPTH_TERMS
    ldr r3, [sp, #DEPTH_TERMS]
    asrs r2, #5
    adds r2, r3
    mov r3, r12
    str r5, [r3]
    str r2, [r3, #4]
    blended_rises RED_BLUE_TERMS
    ldr r3, [sp, #RED_BLUE_TERMS]
    adds r2, r3
    ldr r3, [sp, #GREEN_TERMS + 4]
    muls r0, r3
    ldr r3, [sp, #GREEN_TERMS + 8]
    muls r1, r3
    ldr r3, [sp, #GREEN_TERMS]
    adds r0, r1
    adds r0, r3
    lsls r0, #8
    lsrs r0, #26
    lsls r0, #5
    lsrs r1, r2, #27
    lsls r1, #11
    adds r0, r1
    lsls r2, #16
    lsrs r2, #27
    adds r0, r2
    mov r3, r12
    str r0, [r3, #8]
    adds r3, #12
    mov r12, r3
    b 6f

4:  mov r4, r10
5:  tst r4, r6
    beq 3b
6:  add r4, r8
    adds r5, #1
    cmp r5, r7
    bne 5b
    add r10, r9
    load_two r0, r1, sp, EXTENT
    adds r7, r1
    subs r5, r7, r0
    cmp r7, r11
    bne 4b
.endm
