//! Walking a JSON value as it is parsed, and telling boards from the containers around them.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::collect::{Collector, Step};
use crate::failure::Result;
use crate::layout::board::Item;

/// A list with more items than this is no board.
const LONGEST_BOARD: usize = 256;
/// A list of at most this many items, within a list, is a record whose fields have numbers.
const LONGEST_TUPLE: usize = 16;
/// Bytes of a key that are kept.
const LONGEST_KEY: usize = 200;

impl Collector<'_, '_> {
    /// Walks one top-level value. The inner error is the parser's.
    pub fn walk<'de, D: Deserializer<'de>>(
        &mut self,
        parser: D,
        line: Option<u64>,
    ) -> Result<Result<(), D::Error>> {
        self.line = line;
        self.path.clear();
        let outcome =
            Value { collector: self, name: "", is_listed: line.is_some() }.deserialize(parser);
        self.failure.take().map_or(Ok(()), Err)?;
        Ok(outcome.map(|parsed| {
            let kind = self.catalog.kind(0, "");
            self.add_listed(kind, "", parsed);
        }))
    }

    /// Takes an item of a list of boards or of records.
    fn add_listed(&mut self, kind: usize, name: &str, parsed: Parsed) {
        if let Parsed::Item(item) = parsed {
            if !item.is_like_a_board() {
                let records = self.catalog.kind(self.path.len() + 1, name);
                self.require(records, &[]);
            }
            let key = self.catalog.key(kind, name, None);
            self.add(key, item);
        }
    }

    fn relieve_or_stop<E: de::Error>(&mut self, start: usize) -> Result<(), E> {
        self.relieve(start).map_err(|failure| {
            self.failure = Some(failure);
            E::custom("stopped")
        })
    }
}

enum Parsed {
    /// For the container around it to judge.
    Item(Item),
    /// A container whose boards have been collected.
    Walked,
}

struct Value<'c, 'a, 'b> {
    collector: &'c mut Collector<'a, 'b>,
    /// The nearest key that is no number.
    name: &'c str,
    /// Whether it is an item of a list, or a line.
    is_listed: bool,
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_, '_> {
    type Value = Parsed;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Parsed, D::Error> {
        self.collector.note_value();
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_, '_, '_> {
    type Value = Parsed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Parsed, E> {
        Ok(Parsed::Item(Item::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Parsed, E> {
        Ok(Parsed::Item(Item::Text(value.to_string())))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Parsed, E> {
        Ok(Parsed::Item(Item::Number(number as f64)))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Parsed, E> {
        Ok(Parsed::Item(Item::Number(number as f64)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Parsed, E> {
        Ok(Parsed::Item(Item::Number(number)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Parsed, E> {
        Ok(Parsed::Item(Item::text(text)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Parsed, A::Error> {
        let Self { collector, name: outer, is_listed } = self;
        let kind =
            collector.catalog.kind(collector.path.len() + 1, if is_listed { outer } else { "" });
        let (start, found) = (collector.count(), collector.found);
        let mut present = Vec::new();
        while let Some(mut key) = map.next_key::<String>()? {
            key.truncate(key.floor_char_boundary(LONGEST_KEY));
            key.shrink_to(LONGEST_KEY);
            let is_id = key.bytes().all(|byte| byte.is_ascii_digit())
                && !collector.catalog.options.columns.contains(&key);
            let name = if is_id { outer } else { &key };
            collector.path.push(Step::Key(key.clone()));
            let parsed = map.next_value_seed(Value { collector, name, is_listed: false })?;
            let index = collector.catalog.key(kind, name, None);
            if !present.contains(&index) {
                present.push(index);
            }
            if let Parsed::Item(item) = parsed {
                collector.add(index, item);
            }
            collector.path.pop();
            collector.relieve_or_stop(start)?;
        }
        if is_listed {
            collector.require(kind, &present);
        }
        collector.pair(start);
        Ok(if collector.found > found || is_listed {
            Parsed::Walked
        } else {
            Parsed::Item(Item::other("an object"))
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Parsed, A::Error> {
        let Self { collector, name, is_listed } = self;
        let (start, found) = (collector.count(), collector.found);
        // Items wait here while the list may yet be a board, a row or a tuple.
        let (mut waiting, mut has_board) = (Vec::with_capacity(9), false);
        let mut many = None;
        for index in 0.. {
            collector.path.push(Step::Index(index));
            let parsed = list.next_element_seed(Value { collector, name, is_listed: true })?;
            collector.path.pop();
            let Some(parsed) = parsed else { break };
            match parsed {
                Parsed::Item(item)
                    if many.is_none()
                        && index < if has_board { LONGEST_TUPLE } else { LONGEST_BOARD } =>
                {
                    has_board |= item.is_like_a_board();
                    waiting.push(item);
                }
                parsed => {
                    let kind =
                        *many.get_or_insert_with(|| add_many(collector, name, start, &mut waiting));
                    collector.path.push(Step::Index(index));
                    collector.add_listed(kind, name, parsed);
                    collector.path.pop();
                    collector.relieve_or_stop(start)?;
                }
            }
        }
        if many.is_none() && !has_board {
            return Ok(Parsed::Item(Item::list(waiting, collector.catalog.options.offset)));
        }
        if many.is_none() && is_listed && waiting.len() <= LONGEST_TUPLE {
            let kind = collector.catalog.kind(collector.path.len() + 1, name);
            for (index, item) in waiting.into_iter().enumerate() {
                collector.path.push(Step::Index(index));
                let key = collector.catalog.key(kind, name, Some(index + 1));
                collector.add(key, item);
                collector.path.pop();
            }
            collector.pair(start);
        } else if many.is_none() {
            add_many(collector, name, start, &mut waiting);
        }
        Ok(if collector.found > found {
            Parsed::Walked
        } else {
            Parsed::Item(Item::other("a list of other things"))
        })
    }
}

/// Takes the first items of what turned out to be a list of boards or records, and gives its kind.
fn add_many(
    collector: &mut Collector<'_, '_>,
    name: &str,
    start: usize,
    items: &mut Vec<Item>,
) -> usize {
    let (kind, from) =
        (collector.catalog.kind(collector.path.len() + 1, &format!("{name}[]")), collector.count());
    for (index, item) in items.drain(..).enumerate() {
        collector.path.push(Step::Index(index));
        collector.add_listed(kind, name, Parsed::Item(item));
        collector.path.pop();
    }
    // The boards of the record that gave it away are held already.
    collector.move_back(start, from);
    kind
}
