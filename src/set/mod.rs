//! Sets of digits and of cells.

/// What both sets have, given their `EMPTY`, `ALL`, `insert`, `remove`, `len`, `first` and `combine`.
macro_rules! set {
    ($set:ident of $item:ident, $iter:ident) => {
        #[doc = concat!("The members of a [`", stringify!($set), "`], in order.")]
        #[derive(Clone, Debug)]
        pub struct $iter($set);

        impl Iterator for $iter {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                let first = self.0.first()?;
                self.0.remove(first);
                Some(first)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl ExactSizeIterator for $iter {}

        impl core::iter::FusedIterator for $iter {}

        impl IntoIterator for $set {
            type Item = $item;
            type IntoIter = $iter;

            fn into_iter(self) -> $iter {
                $iter(self)
            }
        }

        impl IntoIterator for &$set {
            type Item = $item;
            type IntoIter = $iter;

            fn into_iter(self) -> $iter {
                $iter(*self)
            }
        }

        impl Extend<$item> for $set {
            fn extend<I: IntoIterator<Item = $item>>(&mut self, items: I) {
                for item in items {
                    self.insert(item);
                }
            }
        }

        impl FromIterator<$item> for $set {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                let mut set = Self::EMPTY;
                set.extend(items);
                set
            }
        }

        impl Default for $set {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl core::fmt::Debug for $set {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_set().entries(self).finish()
            }
        }

        impl core::ops::Not for $set {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }

        operator!($set, BitOr bitor, BitOrAssign bitor_assign, |left, right| left | right);
        operator!($set, BitAnd bitand, BitAndAssign bitand_assign, |left, right| left & right);
        operator!($set, BitXor bitxor, BitXorAssign bitxor_assign, |left, right| left ^ right);
        operator!($set, Sub sub, SubAssign sub_assign, |left, right| left & !right);
    };
}

macro_rules! operator {
    ($set:ident, $trait:ident $method:ident, $assign:ident $assign_method:ident, $on_bits:expr) => {
        impl core::ops::$trait for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.combine(other, $on_bits)
            }
        }

        impl core::ops::$assign for $set {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = core::ops::$trait::$method(*self, other);
            }
        }
    };
}

mod digits;
mod positions;

pub use digits::{Digits, DigitsIter};
pub use positions::{Positions, PositionsIter};
