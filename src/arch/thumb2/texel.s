@ Makes an index its texel's colour, in .Ltexel bytes.
.set .Ltexel, ({bits} & 16) / 4 + ({bits} & 8) + ({bits} & 4) * 9 / 2
.macro texel index, colors, indices
.if {bits} == 4
    lsrs \index, #1
    ldrb \index, [\indices, \index]
    it cc
    lsrcc \index, #4
    and \index, #15
.elseif {bits} == 8
    ldrb \index, [\indices, \index]
.endif
.if {bits}
    ldrh \index, [\colors, \index, lsl #1]
.endif
.endm
