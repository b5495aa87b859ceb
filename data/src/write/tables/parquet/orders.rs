//! The orders of the columns, with which a footer ends.
//!
//! The `parquet` crate gives floats and INT96 orders that are new to the format, and cannot be told
//! not to. Polars 1.41 and older versions of DataFusion refuse such a file. So each order is set back to
//! the old one. Those columns have no statistics, which are all that an order bears on.

use std::io::{self, Write};

use crate::write::Sink;

/// In Thrift an order is three bytes: its number with the type of a struct, and two ends of structs.
const OLD_ORDER: [u8; 3] = [0x1C, 0, 0];
/// After the orders come the end of the footer, its length, and `PAR1`.
const AFTER_ORDERS: usize = 1 + 4 + 4;

pub struct WithOldOrders<'a> {
    out: Sink<'a>,
    /// The last bytes so far, and how many of them are held back.
    tail: Vec<u8>,
    held: usize,
}

impl<'a> WithOldOrders<'a> {
    pub fn new(out: Sink<'a>) -> Self {
        Self { out, tail: Vec::new(), held: 0 }
    }

    /// Call it before the footer is written.
    pub fn hold_back_for(&mut self, columns: usize) {
        self.held = columns * OLD_ORDER.len() + AFTER_ORDERS;
    }

    pub fn finish(mut self, columns: usize) -> io::Result<()> {
        for order in self.tail.as_chunks_mut().0.iter_mut().take(columns) {
            if !matches!(order, [0x1C | 0x2C | 0x3C, 0, 0]) {
                return Err(io::Error::other("the Parquet footer does not end as it should"));
            }
            *order = OLD_ORDER;
        }
        self.out.write_all(&self.tail)
    }
}

impl Write for WithOldOrders<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.held == 0 {
            return self.out.write(bytes);
        }
        self.tail.extend(bytes);
        let free = self.tail.len().saturating_sub(self.held);
        self.out.write_all(self.tail.drain(..free).as_slice())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
