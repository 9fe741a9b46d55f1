@ The assembler is told the architecture but not the processor, and Armv8-M alone has no DSP.
.set DSP, {dsp}
.if {cortex_m33}
    .cpu cortex-m33
.endif
