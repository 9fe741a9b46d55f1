@ Macros that any kernel may use. Braces are doubled because Rust reads this as a format string.
.ifndef FIXEL_HAS_MACROS
.set FIXEL_HAS_MACROS, 1

@ Saves r4 to r7, lr, and so many registers from r8 up, which Thumb-1 cannot push directly.
.macro fixel_enter count
    push {{r4-r7, lr}}
    mov r4, r8
  .if \count == 1
    push {{r4}}
  .elseif \count == 2
    mov r5, r9
    push {{r4, r5}}
  .elseif \count == 3
    mov r5, r9
    mov r6, r10
    push {{r4-r6}}
  .else
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {{r4-r7}}
  .endif
.endm

@ Undoes `fixel_enter`, and returns.
.macro fixel_leave count
  .if \count == 1
    pop {{r4}}
  .elseif \count == 2
    pop {{r4, r5}}
  .elseif \count == 3
    pop {{r4-r6}}
  .else
    pop {{r4-r7}}
    mov r11, r7
  .endif
  .if \count > 2
    mov r10, r6
  .endif
  .if \count > 1
    mov r9, r5
  .endif
    mov r8, r4
    pop {{r4-r7, pc}}
.endm

@ Adds the `leading_zeros` of r1 to \zeros and sets \to to the `reciprocal_q16` of what they leave.
@ r3 must be r1's top byte, which is not zero. Uses r1, r3 and r5.
.macro fixel_narrow_reciprocal to, zeros, zeros_in_byte, reciprocals
    ldr r5, =\zeros_in_byte
    ldrb r3, [r5, r3]
    adds \zeros, r3
    lsls r1, r3
    lsrs r3, r1, #23
    lsls r3, #2
    ldr r5, =\reciprocals - 1024
    adds r3, r5
    ldm r3, {{r3, r5}}
    subs r5, r3, r5
    lsls r1, #9
    lsrs r1, #17
    muls r1, r5
    lsrs r1, #15
    subs r3, r1
    adds r3, #64
    lsrs \to, r3, #8
.endm

@ The same with Thumb-2, for any \value but zero. It sets \zeros, and uses \value, \low and \high.
.macro fixel_wide_reciprocal to, zeros, value, low, high, reciprocals
    clz \zeros, \value
    lsl \value, \zeros
    ldr \low, =\reciprocals - 1024
    lsr \high, \value, #23
    add \low, \low, \high, lsl #2
    ldm \low, {{\low, \high}}
    subs \high, \low, \high
    ubfx \value, \value, #8, #15
    mul \high, \high, \value
    sub \low, \low, \high, lsr #15
    adds \low, #64
    lsr \to, \low, #8
.endm

.endif
