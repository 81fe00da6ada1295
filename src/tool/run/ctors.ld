/* Runs the functions of the older lists .ctors and .dtors too, as GNU's linker does. */
OVERWRITE_SECTIONS {
  .init_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) SORT_BY_INIT_PRIORITY(.ctors.*))) KEEP(*(.init_array .ctors)) }
  .fini_array : { KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) SORT_BY_INIT_PRIORITY(.dtors.*))) KEEP(*(.fini_array .dtors)) }
}
