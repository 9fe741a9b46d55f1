@ `mul_short`: product = value * factor >> 32, for a factor in the upper half.
.macro times_short product, value, factor, spare
    smull \spare, \product, \value, \factor
.endm

@ `mul_reciprocal`: value = value * factor >> 16, for the low half of a factor in the upper half.
.macro times_fraction value, factor, spare, other
    smull \spare, \other, \value, \factor
    add \value, \other
.endm

@ r9 = the leading zeros of r7, and r7 = `reciprocal_q16(r7 << r9)`. It spoils r12 and lr.
@ `clz` does without {zeros}.
.macro reciprocal
    clz r9, r7
    lsl r7, r7, r9
    ubfx r12, r7, #23, #8
    ldr lr, ={reciprocals}
    add lr, lr, r12, lsl #2
    ldrd r12, lr, [lr]
    sub lr, r12, lr
    ubfx r7, r7, #8, #15
    mul r7, r7, lr
    sub r7, r12, r7, lsr #15
    adds r7, #64
    lsrs r7, #8
.endm
