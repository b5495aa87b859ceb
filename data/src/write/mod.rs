//! Writing chosen records out again.

mod destination;
mod keep;

pub use destination::{Destination, would_harm};
pub use keep::{Keep, Keeper};
