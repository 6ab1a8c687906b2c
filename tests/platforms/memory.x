/* Arm's MPS2 board. Unlike `examples/embedded`, this check has a heap and plays large boards. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 4M
}
