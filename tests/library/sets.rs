//! `Digits` and `Positions` against `BTreeSet`, and the cells of units.

use std::collections::BTreeSet;

use sudoku_check::{Digit, Digits, Position, Positions, Unit};

macro_rules! assert_a_set {
    ($set:ident, $members:expr) => {
        let (mut rng, members): (_, BTreeSet<_>) =
            (fastrand::Rng::with_seed(1), $members.collect());
        assert!($set::ALL.iter().eq(members.clone()) && $set::default() == $set::EMPTY);
        for share in (0..=8).cycle().take(300) {
            let [one, other]: [BTreeSet<_>; 2] =
                [(); 2].map(|()| members.iter().copied().filter(|_| rng.u8(..8) < share).collect());
            let [mut left, right] = [&one, &other].map(|set| $set::from_iter(set.clone()));
            let mut assigned = [left; 4];
            assigned[0] |= right;
            assigned[1] &= right;
            assigned[2] ^= right;
            assigned[3] -= right;
            assert_eq!(assigned, [left | right, left & right, left ^ right, left - right]);
            let expected =
                [&one | &other, &one & &other, &one ^ &other, &one - &other, &members - &one];
            for (found, expected) in assigned.into_iter().chain([!left]).zip(expected) {
                assert_eq!(format!("{found:?}"), format!("{expected:?}"));
                assert_eq!([found.len(), found.iter().len()], [expected.len(); 2]);
                assert_eq!(found.is_empty(), expected.is_empty());
            }
            let (mut one, member) = (one, *rng.choice(&members).unwrap());
            for inserts in [rng.bool(), true, false, false, true] {
                match inserts {
                    true => assert_eq!(left.insert(member), one.insert(member)),
                    false => assert_eq!(left.remove(member), one.remove(&member)),
                }
                assert!(left.contains(member) == inserts && left.into_iter().eq(one.clone()));
            }
        }
    };
}

#[test]
fn digits() {
    assert_a_set!(Digits, (1..=9).filter_map(Digit::new));
    assert!((0..=u16::MAX).filter_map(Digits::from_bits).map(Digits::bits).eq(0..512));
}

#[test]
fn positions() {
    assert_a_set!(Positions, Position::all());
}

#[test]
fn units_and_peers() {
    let units = |cell: Position| {
        [
            Unit::Row(cell.row()),
            Unit::Column(cell.column()),
            Unit::Box(cell.row() / 3 * 3 + cell.column() / 3),
        ]
    };
    for unit in
        (0..=255).flat_map(|index| [Unit::Row(index), Unit::Column(index), Unit::Box(index)])
    {
        assert!(
            unit.cells().iter().eq(Position::all().filter(|&cell| units(cell).contains(&unit)))
        );
    }
    for cell in Position::all() {
        let is_peer = |&other: &Position| {
            other != cell && units(other).iter().any(|unit| units(cell).contains(unit))
        };
        assert!(cell.peers().iter().eq(Position::all().filter(is_peer)));
    }
}
