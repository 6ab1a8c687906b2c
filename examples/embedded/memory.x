/* An STM32F405, held to half of its RAM. The stack grows down from the top. Nothing is mapped
   below the bottom, so a program that needs more faults. */
MEMORY {
  FLASH : ORIGIN = 0x08000000, LENGTH = 512K
  RAM   : ORIGIN = 0x20000000, LENGTH = 64K
}
