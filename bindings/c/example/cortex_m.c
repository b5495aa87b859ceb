/* Start-up for an emulated Cortex-M with no static RAM: runs `main`, and exits by semihosting. */

#include <stdint.h>

enum { EXIT_WITH_CODE = 0x20, APPLICATION_EXIT = 0x20026, STACK_TOP = 0x20004000 };

int main(void);

void reset(void) {
#ifdef __ARM_FP
    /* CPACR: the floating-point unit is off after a reset. */
    *(volatile uint32_t *)0xE000ED88 |= 0xFu << 20;
    __asm__ volatile("dsb\n isb" ::: "memory");
#endif
    const uint32_t arguments[] = {APPLICATION_EXIT, (uint32_t)main()};
    __asm__ volatile("movs r0, %0\n mov r1, %1\n bkpt 0xAB"
                     :
                     : "I"(EXIT_WITH_CODE), "r"(arguments)
                     : "r0", "r1", "memory");
}

__attribute__((used, section(".vectors"))) static const struct {
    uint32_t stack;
    void (*entry)(void);
} vectors = {STACK_TOP, reset};
