@ In: r0 the gradient to set, r1 solver, r2 values. It goes on to gradient.s.
    push {{r4-r7, lr}}
    ldm r2, {{r2-r4}}
    mov lr, r2
    subs r4, r2
    subs r2, r3, r2
    movs r3, r4
