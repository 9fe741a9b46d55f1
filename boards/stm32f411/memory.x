MEMORY {
  FLASH : ORIGIN = 0x08000000, LENGTH = 512K
  STACK : ORIGIN = 0x20000000, LENGTH = 20K
  RAM   : ORIGIN = 0x20000000 + 20K, LENGTH = 128K - 20K
}

/* The stack comes first, so that an overflow faults and reaches no variable. */
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
