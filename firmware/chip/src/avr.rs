//! The ATmega328P's serial port.

const STATUS: *mut u8 = 0xC0 as _;
const CONTROL: *mut u8 = 0xC1 as _;
const DATA: *mut u8 = 0xC6 as _;
const TRANSMIT: u8 = 1 << 3;
const READY: u8 = 1 << 5;

pub fn print(text: &str) {
    // SAFETY: these are the registers of USART0, which nothing else uses.
    unsafe {
        CONTROL.write_volatile(TRANSMIT);
        for byte in text.bytes() {
            while STATUS.read_volatile() & READY == 0 {}
            DATA.write_volatile(byte);
        }
    }
}

pub fn exit(code: i32) -> ! {
    print(if code == 0 { "exit 0\n" } else { "exit 1\n" });
    loop {
        // SAFETY: sleeping with interrupts off touches no memory, and is how simavr is stopped.
        unsafe { core::arch::asm!("cli", "sleep") }
    }
}
