@ In: r0 the gradient to set, r1 solver, r2 values. It goes on to gradient.s.
    push {{r4-r11, lr}}
    ldm r2, {{r9-r11}}
    ldrd r7, r8, [r1, #40]
    ldm r1, {{r1-r6}}
