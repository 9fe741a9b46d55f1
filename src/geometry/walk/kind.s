@ What a kernel lists by itself: nothing, or the small faces of the `flat`, `smooth` or
@ `smooth_textured` pipeline.
.set LISTS, {lists}
.set BLENDS, LISTS / 2              @ Whether the colours are those of the corners.
.set TEXTURED, LISTS / 3
.set DOTS, BLENDS - TEXTURED
.set RECORD_WORDS, 7 + 2 * BLENDS + 6 * TEXTURED
