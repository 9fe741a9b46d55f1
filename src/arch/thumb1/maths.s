@ `mul_short`: value = value * factor >> 16, for a signed 16-bit factor.
.macro times_short value, factor, spare
    uxth \spare, \value
    muls \spare, \factor
    asrs \spare, #16
    asrs \value, #16
    muls \value, \factor
    adds \value, \spare
.endm

@ `mul_fraction`: the same, for a factor of 0 to 65,536.
.macro times_fraction value, factor, spare
    uxth \spare, \value
    muls \spare, \factor
    lsrs \spare, #16
    asrs \value, #16
    muls \value, \factor
    adds \value, \spare
.endm

@ r5 = the leading zeros of r7, and r7 = `reciprocal_q16(r7 << r5)`. It spoils r3 and r4.
.macro reciprocal
    movs r5, #0
    lsrs r4, r7, #24
    bne 92f
    lsrs r4, r7, #16
    bne 91f
    movs r5, #16
    lsls r7, #16
    lsrs r4, r7, #24
    bne 92f
91: adds r5, #8
    lsls r7, #8
    lsrs r4, r7, #24
92: ldr r3, ={zeros}
    ldrb r4, [r3, r4]
    adds r5, r4
    adds r4, #1
    lsls r7, r4
    lsrs r4, r7, #24
    lsls r4, #2
    ldr r3, ={reciprocals}
    adds r3, r4
    ldm r3, {{r3, r4}}
    subs r4, r3, r4
    lsls r7, #8
    lsrs r7, #17
    muls r7, r4
    lsrs r7, #15
    subs r7, r3, r7
    adds r7, #64
    lsrs r7, #8
.endm
