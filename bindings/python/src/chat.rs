//! Conversations as trainers pass them: lists of `{"role": ..., "content": ...}`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyMapping, PyString};
use sudoku_check_data::unstable::{
    CONTENT_KEYS, Notation, ROLE_KEYS, Seek, Speaker, choose_turns, is_text_part,
};

use crate::value::{as_list, as_text, is_null, unexpected};

/// Whether a list is meant as turns, and not as cells or rows.
pub fn is_conversation(items: &Bound<'_, PyList>) -> bool {
    let Ok(first) = items.get_item(0) else { return false };
    // The test for a mapping is slow, so the usual rows and cells are ruled out first.
    let is_usual = first.is_instance_of::<PyList>()
        || first.is_instance_of::<PyInt>()
        || first.is_instance_of::<PyString>();
    !is_usual && first.cast::<PyMapping>().is_ok()
}

/// The text of the turn that has the puzzle, or for [`Seek::Reply`] the answer, if there is one.
pub fn turn_that_counts(
    conversation: &Bound<'_, PyList>,
    notation: Notation,
    seek: Seek,
) -> PyResult<Option<Vec<u8>>> {
    let is_reply = seek == Seek::Reply;
    let usual = if is_reply { Speaker::Assistant } else { Speaker::User };
    let turns = conversation.iter().map(|turn| read_turn(&turn, usual));
    let mut turns = turns.collect::<PyResult<Vec<_>>>()?;
    if turns.iter().all(|(speaker, _)| *speaker == Speaker::Other) {
        return Err(PyTypeError::new_err("no turn has the role 'system', 'user' or 'assistant'"));
    }
    let exchange = choose_turns(&turns, notation);
    let chosen = if is_reply { exchange.reply } else { exchange.prompt };
    Ok(chosen.map(|index| turns.swap_remove(index).1))
}

/// A turn that names no role is spoken by `usual`.
fn read_turn(turn: &Bound<'_, PyAny>, usual: Speaker) -> PyResult<(Speaker, Vec<u8>)> {
    let turn = turn.cast::<PyMapping>().map_err(|_| unexpected(turn, "a dict for each turn"))?;
    let speaker = match member(turn, ROLE_KEYS)? {
        Some(role) => Speaker::of(&as_text(&role).ok_or_else(|| unexpected(&role, "a role"))?),
        None => usual,
    };
    let text = match member(turn, CONTENT_KEYS)? {
        _ if speaker == Speaker::Other => Vec::new(),
        Some(content) => read_content(&content)?,
        None if turn.contains("tool_calls")? => Vec::new(),
        None => return Err(lacks("a turn", "'content'", turn)),
    };
    Ok((speaker, text))
}

/// Content is a string, or a list of parts whose texts are joined, a line each.
fn read_content(content: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    if let Some(text) = as_text(content) {
        return Ok(text.into());
    }
    if is_null(content)? {
        return Ok(Vec::new());
    }
    let parts = as_list(content)?;
    let parts = parts.ok_or_else(|| unexpected(content, "a string or a list as content"))?;
    let mut texts = Vec::new();
    for part in parts {
        texts.extend(read_part(&part)?);
    }
    Ok(texts.join(&b'\n'))
}

/// `None` for a part of another type than text, such as an image or a model's reasoning.
fn read_part(part: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
    if let Some(text) = as_text(part) {
        return Ok(Some(text.into()));
    }
    let part = part.cast::<PyMapping>().map_err(|_| unexpected(part, "a dict for each part"))?;
    if let Some(kind) = member(part, &["type"])?
        && !as_text(&kind).is_some_and(|kind| is_text_part(&kind))
    {
        return Ok(None);
    }
    let text =
        member(part, &["text"])?.ok_or_else(|| lacks("a part of content", "'text'", part))?;
    Ok(Some(as_text(&text).ok_or_else(|| unexpected(&text, "a string as text"))?.into()))
}

/// The value of the first of `keys` that is there.
fn member<'py>(
    mapping: &Bound<'py, PyMapping>,
    keys: &[&str],
) -> PyResult<Option<Bound<'py, PyAny>>> {
    for key in keys {
        if mapping.contains(key)? {
            return mapping.get_item(key).map(Some);
        }
    }
    Ok(None)
}

fn lacks(what: &str, key: &str, mapping: &Bound<'_, PyMapping>) -> PyErr {
    match mapping.keys() {
        Ok(keys) => PyTypeError::new_err(format!("{what} has no {key}, only the keys {keys}")),
        Err(error) => error,
    }
}
