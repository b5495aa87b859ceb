/* The micro:bit's nRF51822. The Cortex-M4 board has at least as much, at the same addresses. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
