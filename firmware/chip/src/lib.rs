//! Start-up, printing and exit on the emulated chips. On a real board, its HAL takes this place.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

#[cfg(target_arch = "avr")]
mod avr;

#[cfg(target_arch = "avr")]
pub use avr::{exit, print};
#[cfg(target_arch = "arm")]
use cortex_m_rt as _;
#[cfg(target_arch = "riscv32")]
use riscv_rt as _;
#[cfg(not(target_arch = "avr"))]
pub use semihosting::{println, process::exit};

#[cfg(not(target_arch = "avr"))]
pub fn print(text: &str) {
    semihosting::print!("{text}");
}

/// Runs this function at reset, and exits with 0 if it returns.
#[macro_export]
macro_rules! main {
    ($function:ident) => {
        // SAFETY: every runtime here calls a `main` that does not return, and has no other.
        #[unsafe(export_name = "main")]
        extern "C" fn reset() -> ! {
            $function();
            $crate::exit(0)
        }
    };
}

#[panic_handler]
fn panic(_panic: &core::panic::PanicInfo<'_>) -> ! {
    // The messages would not fit in an ATmega's RAM, where it keeps its constants.
    #[cfg(not(target_arch = "avr"))]
    println!("{_panic}");
    exit(1)
}
