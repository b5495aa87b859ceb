ENTRY(reset)
SECTIONS {
  .flash 0 : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
  }
  /DISCARD/ : { *(.ARM.exidx*) }
}
