//! Boolean formulas, and asking a SAT solver whether one always holds.

use core::cell::RefCell;
use core::ops::{BitAnd, BitOr, BitXor, Not};
use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::process::{Command, Stdio};
use std::vec::Vec;
use std::{format, thread_local, vec};

/// A node of the circuit, times two, plus one if it is negated. Equal formulas share a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    False,
    Input(usize),
    And(Bit, Bit),
}

thread_local! {
    static NODES: RefCell<(Vec<Node>, HashMap<Node, Bit>)> = RefCell::new((vec![Node::False], HashMap::new()));
}

impl Bit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn constant(value: bool) -> Self {
        Self(value.into())
    }

    pub fn input(number: usize) -> Self {
        Self::of(Node::Input(number))
    }

    fn of(node: Node) -> Self {
        NODES.with_borrow_mut(|(nodes, known)| {
            *known.entry(node).or_insert_with(|| {
                nodes.push(node);
                Self((nodes.len() as u32 - 1) * 2)
            })
        })
    }

    pub fn any(bits: impl IntoIterator<Item = Self>) -> Self {
        bits.into_iter().fold(Self::FALSE, BitOr::bitor)
    }

    pub fn select(self, yes: Self, no: Self) -> Self {
        if yes == no { yes } else { self & yes | !self & no }
    }

    pub fn equals(self, other: Self) -> Self {
        !(self ^ other)
    }

    /// The nodes that it depends on, by index.
    fn cone(self) -> Vec<(u32, Node)> {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![self]);
        NODES.with_borrow(|(nodes, _)| {
            while let Some(Self(bit)) = stack.pop() {
                if let (true, Node::And(a, b)) = (seen.insert(bit / 2), nodes[bit as usize / 2]) {
                    stack.extend([a, b]);
                }
            }
            seen.into_iter().map(|index| (index, nodes[index as usize])).collect()
        })
    }

    pub fn inputs(self) -> impl Iterator<Item = usize> {
        self.cone().into_iter().filter_map(|(_, node)| match node {
            Node::Input(number) => Some(number),
            _ => None,
        })
    }

    /// Whether no assignment of the inputs makes it false, according to CaDiCaL.
    pub fn always_holds(self) -> bool {
        let cone = self.cone();
        let literal = |Self(bit)| {
            let variable = cone.partition_point(|&(index, _)| index <= bit / 2) as i64;
            if bit % 2 == 1 { -variable } else { variable }
        };
        let mut clauses = vec![format!("{} 0", literal(!self))];
        for &(index, node) in &cone {
            let own = literal(Self(index * 2));
            match node {
                Node::False => clauses.push(format!("{} 0", -own)),
                Node::Input(_) => {}
                Node::And(a, b) => {
                    let (a, b) = (literal(a), literal(b));
                    clauses.extend([
                        format!("{} {a} 0", -own),
                        format!("{} {b} 0", -own),
                        format!("{own} {} {} 0", -a, -b),
                    ]);
                }
            }
        }
        let mut solver = Command::new("cadical")
            .args(["-q", "-n"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .expect("the proof needs `cadical`");
        let problem = format!("p cnf {} {}\n{}\n", cone.len(), clauses.len(), clauses.join("\n"));
        solver.stdin.take().unwrap().write_all(problem.as_bytes()).unwrap();
        match solver.wait().unwrap().code() {
            Some(10) => false,
            Some(20) => true,
            other => panic!("the solver gave no answer: {other:?}"),
        }
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl BitAnd for Bit {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::TRUE, bit) => bit,
            (a, b) if a == Self::FALSE || a == !b => Self::FALSE,
            (a, b) if a == b => a,
            (a, b) => Self::of(Node::And(a, b)),
        }
    }
}

impl BitOr for Bit {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl BitXor for Bit {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        (self | other) & !(self & other)
    }
}
