/* The stacks come first in RAM, so one that overflows reaches no variable: below the second core's
   is no memory, and below the first core's is the second's, which it is denied. A memory.x may set
   either size before it includes this. */
PROVIDE(_stack_size = 24K);
PROVIDE(_second_stack_size = 8K);

SECTIONS {
  .stacks (NOLOAD) : {
    . += _second_stack_size;
    _stack_end = .;
    _fixel_second_stack_start = .;
    . += _stack_size;
    . = ALIGN(32);
    _stack_start = .;
  } > RAM
} INSERT BEFORE .data;

/* The crate uses no symbol of cortex-m-rt's, so that without this script it does not link. */
_fixel_spare_start = __sheap;
_fixel_spare_end = ORIGIN(RAM) + LENGTH(RAM);

ASSERT(ADDR(.stacks) == 0x20000000, "fixel-rp: RAM must start at 0x20000000");
ASSERT(_second_stack_size >= 256 && (_second_stack_size & (_second_stack_size - 1)) == 0,
  "fixel-rp: _second_stack_size must be a power of two, as an MPU region is");

/* The renderer runs from RAM: it is larger than the 16 KiB flash cache, which both cores share and
   which meshes and textures need. Start-up copies it with .data, as one block, so the two must be
   padded alike in flash and in RAM. They are if .data starts on 32 bytes in both. */
SECTIONS {
  .data_padding : { LONG(0); . = ALIGN(32); } > FLASH
} INSERT AFTER .rodata;

SECTIONS {
  .ram_code : ALIGN(4) {
    *(.text.*fixel* .text.*compiler_builtins* .text.__aeabi_* .text.DMA_IRQ_0)
    . = ALIGN(4);
  } > RAM AT > FLASH
} INSERT AFTER .data;

ASSERT(LOADADDR(.ram_code) - LOADADDR(.data) == ADDR(.ram_code) - ADDR(.data),
  "fixel-rp: .ram_code is not as far from .data in flash as in RAM");
