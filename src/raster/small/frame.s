@ What `narrow.s` and `wide.s` share. Braces are doubled because Rust reads these files as format
@ strings.

@ What a record has after its depth: one colour, a colour gradient, or `u`, `v` and that gradient.
.set SOLID, PAINT == 0
.set SMOOTH, PAINT == 1
.set TEXTURED, PAINT == 2
.set SOLID, SOLID & 1
.set SMOOTH, SMOOTH & 1
.set TEXTURED, TEXTURED & 1
.set RECORD_BYTES, 28 + 8 * SMOOTH + 32 * TEXTURED

@ The stack frame. One load fetches the first six, for the step down a row.
.set LEFT_SLOPE, 0
.set RIGHT_SLOPE, 4
.set DEPTH_DOWN, 8
.set COLOR_DOWN, 12
.set STOP_ADDRESS, 16
.set PITCH, 20                      @ A copy of the `Job` starts here.
.set COLORS, 24
.set BOTTOM, 28
.set RECORDS, 32
.set DEPTHS, 48
.set INVERSE_HEIGHTS, 52
.set FOR_DOTS, 56
.set TEXTURE, 72
.set STOP, 76                       @ Where the trapezoid or the triangle ends.
.set MARK, 80
.set PATH, 84                       @ The ramps of `u` and `v`.
.set TEXELS_END, PATH + 24 + 2 * {small_size}
.set FRAME, 84 + TEXTURED * (TEXELS_END - PATH)
