//! This can panic, so it must fail to link.

#![no_std]
#![no_main]

probes::entry!(|cells| -> u8 { cells[usize::from(cells[0])] });
