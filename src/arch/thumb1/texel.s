@ Makes an index its texel's colour, in .Ltexel bytes.
.set .Ltexel, ({bits} & 16) / 4 + ({bits} & 8) * 3 / 4 + ({bits} & 4) * 7 / 2
.macro texel index, colors, indices
.if {bits} == 4
    lsrs \index, #1
    ldrb \index, [\indices, \index]
    bcs 9f
    lsrs \index, #4
9:  lsls \index, #28
    lsrs \index, #27
.elseif {bits} == 8
    ldrb \index, [\indices, \index]
    lsls \index, #1
.elseif {bits} == 16
    lsls \index, #1
.endif
.if {bits}
    ldrh \index, [\colors, \index]
.endif
.endm
