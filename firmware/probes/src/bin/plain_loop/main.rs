//! Only the plain loop, for its size. It keeps a bounds check, so it needs a handler that links.

#![no_std]
#![no_main]

mod baseline;

// SAFETY: with no runtime, nothing else has the name.
#[unsafe(no_mangle)]
extern "C" fn _start(cells: &[u8; 81]) -> bool {
    baseline::is_valid(cells)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
