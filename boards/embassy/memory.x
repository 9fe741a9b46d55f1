MEMORY {
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
  FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 256
  STACK : ORIGIN = 0x20000000, LENGTH = 32K
  RAM   : ORIGIN = 0x20000000 + 32K, LENGTH = 264K - 32K
}

/* The stack comes first, so that an overflow faults and reaches no variable. */
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

/* embassy-rp's placing of the boot loader. */
INCLUDE link-rp.x
