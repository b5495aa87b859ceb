//! Trying a property on seeded cases. `QuickCheck::new` would first ask the system for a seed, and
//! bare WebAssembly has none to give.

use quickcheck::{Gen, Testable};

pub fn holds(cases: usize, mut source: Gen, property: impl Testable) {
    for _ in 0..cases {
        let result = property.result(&mut source);
        assert!(!result.is_failure(), "{result:?}");
    }
}
