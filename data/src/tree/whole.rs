//! A tree that is one value, as an item of a batch in Python is: a board, a text or a conversation.

use super::chat::{CONTENT_KEYS, ROLE_KEYS, Turn};
use super::node::{Kind, Tree};
use super::string::{Held, SEVERAL_REPLIES, read_string};
use crate::value::{Notation, Others, Seek, Sought, Speaker};

const EXPECTED: &str =
    "expected a string, a board, or turns such as {'role': 'user', 'content': ...}";

impl Tree {
    /// Where a board is sought among words, a structure that is not known is an error: it may hold a
    /// right answer, which must not be scored as a wrong one.
    pub fn read_whole(
        &self,
        source: &[u8],
        notation: Notation,
        seek: Seek,
    ) -> Result<Sought, String> {
        let kind = self.nodes[0].kind;
        if seek != Seek::Strictly {
            self.expect_known_turns(source)?;
            let held = Held::of_conversation(self, source, notation);
            if matches!(held, Some(Held::SeveralReplies)) {
                return Err(SEVERAL_REPLIES.to_string());
            }
            if let Some(sought) = held.and_then(|held| held.read(notation, seek, Others::Ignored)) {
                return Ok(sought);
            }
            if let Some(said) = self.said_with_no_role(source, notation, seek) {
                return Ok(read_string(&said, notation, seek, Others::Ignored));
            }
            if matches!(kind, Kind::Object | Kind::Map | Kind::Opaque)
                || self.has_more_than_cells(source, notation)
            {
                return Err(EXPECTED.into());
            }
        }
        Ok(match kind {
            // Too many of its cells are strays for a list to have been taken for a board.
            Kind::List if self.children(0).any(|item| self.nodes[item].kind == Kind::Row) => {
                self.read_rows(0, source, notation).into()
            }
            Kind::List => self.read_list_of_cells(0, source, notation).into(),
            _ => self.reading(0, source, notation, seek),
        })
    }

    /// A turn with no role belongs to the user in a prompt, and to the assistant in a reply.
    fn said_with_no_role(&self, source: &[u8], notation: Notation, seek: Seek) -> Option<Vec<u8>> {
        let speaker = if seek.is_for_a_puzzle() { Speaker::User } else { Speaker::Assistant };
        let turn = |node: usize| {
            let content = self.member(node, CONTENT_KEYS, source)?;
            self.member(node, ROLE_KEYS, source).is_none().then_some(Turn {
                index: 0,
                speaker,
                content,
            })
        };
        let items = (self.nodes[0].kind == Kind::List).then(|| self.children(0))?;
        let turns: Vec<Turn> = items.map(turn).collect::<Option<_>>()?;
        let [prompt, reply] = self.exchange(&turns, source, notation);
        Some(self.said(prompt.or(reply)?.content, source).into())
    }

    fn expect_known_turns(&self, source: &[u8]) -> Result<(), String> {
        let items = || self.children(0).filter(|_| self.nodes[0].kind == Kind::List);
        if items().any(|item| self.is_message(item, source))
            && items().any(|item| self.nodes[item].kind != Kind::Object)
        {
            return Err(EXPECTED.into());
        }
        let turns = self.children(0).filter(|_| self.nodes[0].kind == Kind::Chat);
        for node in turns.filter(|&node| self.nodes[node].kind == Kind::Object) {
            let Turn { speaker, content, .. } = self.turn(0, node, source);
            let is_known_part = |part: usize| {
                self.nodes[part].kind == Kind::Text
                    || self.member(part, &["type", "text"], source).is_some()
            };
            match self.nodes[content].kind {
                _ if speaker == Speaker::Other => {}
                Kind::Text | Kind::Null | Kind::Board { .. } => {}
                Kind::Parts | Kind::Row if self.children(content).all(is_known_part) => {}
                _ if content != node => {
                    return Err("expected a string or a list of parts as content".into());
                }
                _ if self.member(node, &["tool_calls"], source).is_some() => {}
                _ => {
                    let key =
                        |member: usize| format!("'{}'", self.nodes[member].key.string(source));
                    let keys: Vec<String> = self.children(node).map(key).collect();
                    return Err(format!(
                        "a turn has no 'content', only the keys [{}]",
                        keys.join(", ")
                    ));
                }
            }
        }
        Ok(())
    }

    /// Whether a list that is no board has an object in it, or a board of its own.
    fn has_more_than_cells(&self, source: &[u8], notation: Notation) -> bool {
        (1..self.nodes.len()).any(|node| match self.nodes[node].kind {
            Kind::Null | Kind::Truth | Kind::Number(_) | Kind::Row | Kind::List => false,
            Kind::Text | Kind::Board { .. } => {
                self.reading(node, source, notation, Seek::Reply).reading.is_board()
            }
            _ => true,
        })
    }
}
