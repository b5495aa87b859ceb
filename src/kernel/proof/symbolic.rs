//! Vectors and words whose bits are formulas, for the real kernels to run on.

use core::array::from_fn;
use core::ops::{Add, BitAnd, BitOr, BitXor, Shl};

use super::circuit::Bit;
use crate::kernel::scalar::Word;
use crate::kernel::simd::Vector;

/// An unsigned number, lowest bit first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number<const BITS: usize>(pub [Bit; BITS]);

pub type Byte = Number<8>;

impl<const BITS: usize> Number<BITS> {
    pub fn of(value: u32) -> Self {
        Self(from_fn(|bit| Bit::constant(value >> bit & 1 == 1)))
    }

    pub fn is(self, value: u8) -> Bit {
        !(self ^ Self::of(value.into())).is_not_zero()
    }

    pub fn is_not_zero(self) -> Bit {
        Bit::any(self.0)
    }

    /// The entry of `table` at the low bits of `index`.
    pub fn look_up(table: &[Self], index: Byte) -> Self {
        let (low, high) = table.split_at(table.len() / 2);
        match table {
            [entry] => *entry,
            _ => Self::select(
                index.0[low.len().ilog2() as usize],
                Self::look_up(high, index),
                Self::look_up(low, index),
            ),
        }
    }

    fn select(choice: Bit, yes: Self, no: Self) -> Self {
        Self(from_fn(|bit| choice.select(yes.0[bit], no.0[bit])))
    }

    /// The sum, wrapped, and the carry out of it.
    fn add_with(self, other: Self, mut carry: Bit) -> (Self, Bit) {
        let sum = from_fn(|bit| {
            let (a, b, carried) = (self.0[bit], other.0[bit], carry);
            carry = a & b | (a | b) & carried;
            a ^ b ^ carried
        });
        (Self(sum), carry)
    }

    /// The difference, wrapped, and whether it did not have to wrap.
    fn subtract(self, other: Self) -> (Self, Bit) {
        self.add_with(Self(other.0.map(|bit| !bit)), Bit::TRUE)
    }
}

macro_rules! bitwise {
    ($($trait:ident $method:ident),+) => {$(
        impl<const BITS: usize> $trait for Number<BITS> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|bit| self.0[bit].$method(other.0[bit])))
            }
        }
    )+};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Add for Number<32> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.add_with(other, Bit::FALSE).0
    }
}

impl Shl<usize> for Number<32> {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        Self(from_fn(|bit| bit.checked_sub(by).map_or(Bit::FALSE, |from| self.0[from])))
    }
}

impl Word for Number<32> {
    fn constant(value: u32) -> Self {
        Self::of(value)
    }
}

/// The unknown byte in a cell. The cells of a second board are numbered from 81.
pub fn cell(number: usize) -> Byte {
    Number(from_fn(|bit| Bit::input(number * 8 + bit)))
}

/// Where the boards lie: a byte that is loaded from there is the unknown of that cell.
#[derive(Clone, Copy)]
pub struct Memory {
    pub start: usize,
    /// After this many, the boards repeat.
    pub distinct_boards: usize,
}

#[derive(Clone, Copy)]
pub struct Bytes<const BLOCKS: usize>(pub [[Byte; 16]; BLOCKS]);

impl<const BLOCKS: usize> Bytes<BLOCKS> {
    pub fn is_not_zero(self) -> Bit {
        Bit::any(self.0.as_flattened().iter().map(|byte| byte.is_not_zero()))
    }

    fn each(self, other: Self, operation: impl Fn(Byte, Byte) -> Byte) -> Self {
        Self(from_fn(|block| from_fn(|lane| operation(self.0[block][lane], other.0[block][lane]))))
    }

    fn zip(self, other: Self, from: usize) -> Self {
        Self(from_fn(|block| from_fn(|lane| [&self, &other][lane % 2].0[block][from + lane / 2])))
    }
}

impl<const BLOCKS: usize> Vector for Bytes<BLOCKS> {
    type Token = Memory;
    const BLOCKS: usize = BLOCKS;

    fn constant(_: Memory, blocks: [&[u8; 16]; 2]) -> Self {
        Self(from_fn(|block| blocks[block].map(|byte| Byte::of(byte.into()))))
    }

    fn load(memory: Memory, blocks: [&[u8; 16]; 2]) -> Self {
        let offset = |block: usize| blocks[block].as_ptr().addr() - memory.start;
        Self(from_fn(|block| {
            from_fn(|lane| cell((offset(block) + lane) % (81 * memory.distinct_boards)))
        }))
    }

    /// Only for vectors with no unknown in them.
    fn to_bytes(self) -> [u8; 32] {
        let value = |byte: &Byte| {
            assert!(byte.0.iter().all(|&bit| bit <= Bit::TRUE));
            byte.0.iter().rev().fold(0, |value, &bit| value << 1 | u8::from(bit == Bit::TRUE))
        };
        from_fn(|lane| self.0.as_flattened().get(lane).map_or(0, value))
    }

    fn any(self) -> bool {
        self.to_bytes() != [0; 32]
    }

    fn prefetch(_: Memory, _: *const u8) {}

    fn and(self, other: Self) -> Self {
        self.each(other, BitAnd::bitand)
    }

    fn or(self, other: Self) -> Self {
        self.each(other, BitOr::bitor)
    }

    fn xor(self, other: Self) -> Self {
        self.each(other, BitXor::bitxor)
    }

    fn min(self, other: Self) -> Self {
        self.each(other, |a, b| Byte::select(a.subtract(b).1, b, a))
    }

    fn max(self, other: Self) -> Self {
        self.each(other, |a, b| Byte::select(a.subtract(b).1, a, b))
    }

    fn saturating_add(self, other: Self) -> Self {
        self.each(other, |a, b| {
            let (sum, carry) = a.add_with(b, Bit::FALSE);
            Byte::select(carry, Byte::of(255), sum)
        })
    }

    fn saturating_sub(self, other: Self) -> Self {
        self.each(other, |a, b| {
            let (difference, fits) = a.subtract(b);
            Byte::select(fits, difference, Byte::of(0))
        })
    }

    fn lookup(self, indexes: Self) -> Self {
        Self(from_fn(|block| {
            indexes.0[block].map(|index| {
                Byte::select(index.0[7], Byte::of(0), Byte::look_up(&self.0[block], index))
            })
        }))
    }

    fn zip_low(self, other: Self) -> Self {
        self.zip(other, 0)
    }

    fn zip_high(self, other: Self) -> Self {
        self.zip(other, 8)
    }
}
