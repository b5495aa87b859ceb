//! The kernels' own code is run on unknown bytes, and a SAT solver shows that what comes out is
//! the definition, for all of them. `docs/trust.md` says what that covers.
//!
//! The tests that need the solver are ignored by default: `scripts/ci/proof` runs them.

mod circuit;
mod definition;
mod instructions;
mod symbolic;

use std::vec::Vec;

use circuit::Bit;
use symbolic::{Byte, Bytes, Memory, Number, cell};

use super::simd::{clues, lanes::Workspace, single};
use super::{Boards, Encoding, Findings, scalar};

const ENCODINGS: [Encoding; 2] = [Encoding::Text, Encoding::Digits];

/// Formulas are large, and the kernels keep hundreds of vectors on the stack.
fn for_each_encoding(prove: fn(Encoding)) {
    for encoding in ENCODINGS {
        let thread = std::thread::Builder::new().stack_size(1 << 30).spawn(move || prove(encoding));
        thread.unwrap().join().unwrap();
    }
}

/// Each finding must be right wherever no finding outranks it.
fn assert_decides(found: Findings<Bit>, encoding: Encoding) {
    let units: Vec<_> =
        definition::units().map(|cells| definition::in_unit(&cells, encoding)).collect();
    let anywhere = |finding: fn(&Findings<Bit>) -> Bit| Bit::any(units.iter().map(finding));
    let (stray, repeat, blank) =
        (anywhere(|unit| unit.stray), anywhere(|unit| unit.repeat), anywhere(|unit| unit.blank));
    assert!(found.stray.equals(stray).always_holds(), "strays");
    assert!((stray | !repeat | found.repeat).always_holds(), "a repeat is missed");
    assert!((stray | repeat | !found.repeat).always_holds(), "a repeat is made up");
    // Nine different digits are all nine. That is given, as pigeonholes are hard for a solver.
    let columns = definition::units().zip(&units).skip(9).take(9);
    let miscounts = Bit::any(
        columns.map(|(cells, unit)| unit.blank ^ definition::lacks_a_digit(&cells, encoding)),
    );
    assert!((stray | repeat | miscounts | found.blank.equals(blank)).always_holds(), "blanks");
    // The control: the solver can refute, and the premises above can be met.
    assert!(!(stray | repeat | miscounts | !found.blank).always_holds());
}

impl<V> Findings<V> {
    fn map(self, any: impl Fn(V) -> Bit) -> Findings<Bit> {
        Findings { stray: any(self.stray), repeat: any(self.repeat), blank: any(self.blank) }
    }
}

#[test]
#[ignore = "needs cadical"]
fn the_scalar_kernel() {
    for_each_encoding(|encoding| {
        let tables = scalar::tables(encoding).map(|table| table.map(Number::<32>::of));
        // Each cell holds its own number, which is how the kernel asks for its unknown.
        let word = |cells: [u8; 3]| {
            let bits =
                [0, 1, 2].map(|stack| Number::look_up(&tables[stack], cell(cells[stack].into())));
            Some(bits[0] | bits[1] | bits[2])
        };
        let found = scalar::examine(&core::array::from_fn(|number| number as u8), word).unwrap();
        assert_decides(found.map(Number::is_not_zero), encoding);
    });
}

#[test]
#[ignore = "needs cadical"]
fn the_kernel_for_one_board() {
    fn prove<const BLOCKS: usize>(encoding: Encoding) {
        let cells = [0; 81];
        let memory = Memory { start: cells.as_ptr().addr(), distinct_boards: 1 };
        assert_decides(
            single::examine::<Bytes<BLOCKS>>(memory, &cells, encoding).map(Bytes::is_not_zero),
            encoding,
        );
    }
    for_each_encoding(prove::<1>);
    for_each_encoding(prove::<2>);
}

#[test]
#[ignore = "needs cadical"]
fn the_kernel_for_a_board_a_lane() {
    /// The verdict of each lane, in a workspace that another group has used.
    fn lanes<const BLOCKS: usize>(encoding: Encoding, distinct_boards: usize) -> Vec<Byte> {
        let boards = [[0; 81]; 64];
        let memory = Memory { start: boards.as_ptr().addr(), distinct_boards };
        let mut workspace = Workspace::<Bytes<BLOCKS>>::new(memory);
        let [_, verdicts] = [32, 0].map(|first| {
            workspace.check_group(memory, Boards::packed(&boards[first..], encoding), None)
        });
        let verdicts = verdicts.unwrap().0.concat();
        // Loading the byte after each board changes no formula. Here it is the next board's first.
        let group = Boards::packed(&boards, encoding).window(0, 32);
        let as_lines = workspace.check_group(memory, group, group.shifted());
        assert_eq!(as_lines.unwrap().0.concat(), verdicts);
        for (lane, follower) in workspace.followers().0.concat().into_iter().enumerate() {
            assert_eq!(follower, cell((lane + 1) % distinct_boards * 81));
        }
        verdicts
    }
    // Each lane depends on its own board alone, and given one board all have one formula.
    fn verdict<const BLOCKS: usize>(encoding: Encoding) -> Byte {
        for (lane, verdict) in lanes::<BLOCKS>(encoding, 64).into_iter().enumerate() {
            assert!(
                verdict.0.into_iter().flat_map(Bit::inputs).all(|input| input / (81 * 8) == lane)
            );
        }
        let alike = lanes::<BLOCKS>(encoding, 1);
        assert!(alike.iter().all(|verdict| *verdict == alike[0]));
        alike[0]
    }
    for_each_encoding(|encoding| {
        let number = verdict::<2>(encoding);
        assert_eq!(number, verdict::<1>(encoding));
        assert!(Bit::any([0, 1, 2, 3].map(|verdict| number.is(verdict))).always_holds());
        assert_decides(
            Findings { stray: number.is(3), repeat: number.is(2), blank: number.is(0) },
            encoding,
        );
    });
}

#[test]
#[ignore = "needs cadical"]
fn the_comparison_with_clues() {
    fn prove<const BLOCKS: usize>(solution: Encoding) {
        let boards = [[0; 81]; 2];
        let memory = Memory { start: boards.as_ptr().addr(), distinct_boards: 2 };
        for puzzle in ENCODINGS {
            let faults =
                clues::faults::<Bytes<BLOCKS>>(memory, &boards[0], solution, &boards[1], puzzle);
            assert!(
                faults
                    .is_not_zero()
                    .equals(!definition::completes(solution, puzzle))
                    .always_holds()
            );
            assert!(!faults.is_not_zero().always_holds());
        }
    }
    for_each_encoding(prove::<1>);
    for_each_encoding(prove::<2>);
}
