/* For a memory.x that defines BOOT2, FLASH and RAM. */
SECTIONS {
  .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)) } > BOOT2
} INSERT BEFORE .text;

INCLUDE fixel-ram.x
