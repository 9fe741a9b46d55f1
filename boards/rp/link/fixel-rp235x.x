/* For a memory.x that defines FLASH and RAM. The boot ROM looks for the image definition in the
   first 4 KiB. */
SECTIONS {
  .start_block : ALIGN(4) { KEEP(*(.start_block)) . = ALIGN(8); } > FLASH
} INSERT AFTER .vector_table;

_stext = ADDR(.start_block) + SIZEOF(.start_block);

INCLUDE fixel-ram.x
