//! All the records within a member as one reader, whatever containers they lie in.

use std::sync::Arc;

use super::{Unit, UnitContent, Units, in_company};
use crate::failure::{Failure, Remark, Result};
use crate::format::reader::{Reader, RemarkReader};
use crate::options::Options;
use crate::sheet::Sheet;
use crate::source::Member;

pub struct Chain {
    name: Arc<str>,
    /// The units that are still to be read in each container, from the outermost.
    units: Vec<Units>,
    /// The unit in hand.
    open: Option<Open>,
    options: Options,
    threads: usize,
}

struct Open {
    member: Member,
    reader: Box<dyn Reader>,
}

impl Chain {
    pub fn new(member: Member, options: Options, threads: usize) -> Self {
        let name = member.name.clone();
        let units: Units = Box::new(std::iter::once(Unit::Member(member)));
        Self { name, units: vec![units], open: None, options, threads }
    }

    fn open(&mut self, unit: Unit) -> Result<()> {
        let member = unit.member().clone();
        match unit.open(&self.options, self.threads) {
            Ok(UnitContent::Records(reader)) => self.open = Some(Open { member, reader }),
            Ok(UnitContent::Units(_, units)) => self.units.push(units),
            Err(failure) => self.fail(member, failure)?,
        }
        Ok(())
    }

    /// A member with no boards is passed over. Any other failure is that of the whole.
    fn fail(&mut self, member: Member, failure: Failure) -> Result<()> {
        if member.name == self.name {
            return Err(failure);
        }
        match in_company(&member, failure, &self.options) {
            Failure::NoBoards(absence) => {
                let reader = Box::new(RemarkReader::new(&member.name, Remark::PassedOver(absence)));
                self.open = Some(Open { member, reader });
                Ok(())
            }
            failure => Err(failure.within(member.name)),
        }
    }
}

impl Reader for Chain {
    fn expect_ids(&mut self, name: String) {
        self.options.id_of_puzzles = Some(name);
    }

    fn read(&mut self, sheet: &mut Sheet, _: u64) -> Result<bool> {
        loop {
            if let Some(mut open) = self.open.take() {
                match open.reader.read(sheet, u64::MAX) {
                    Ok(true) => {
                        self.open = Some(open);
                        return Ok(true);
                    }
                    Ok(false) => {}
                    Err(failure) => self.fail(open.member, failure)?,
                }
            } else if let Some(innermost) = self.units.last_mut() {
                match innermost.next() {
                    Some(unit) => self.open(unit)?,
                    None => drop(self.units.pop()),
                }
            } else {
                return Ok(false);
            }
        }
    }
}
