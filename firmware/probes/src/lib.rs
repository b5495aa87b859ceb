//! An image links only if the optimiser has removed every path to this panic handler.

#![no_std]

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        /// Defined nowhere.
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

/// Makes this the image's entry point, which is given a board.
#[macro_export]
macro_rules! entry {
    (|$cells:ident| -> $answer:ty $body:block) => {
        $crate::entry!(|$cells: &[u8; 81]| -> $answer $body);
    };
    (|$cells:ident: $board:ty| -> $answer:ty $body:block) => {
        // SAFETY: with no runtime, nothing else has the name.
        #[unsafe(no_mangle)]
        extern "C" fn _start($cells: $board) -> $answer $body
    };
}
