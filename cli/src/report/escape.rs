//! Keeping users' text from acting on a terminal.

use std::fmt::{self, Display, Write};
use std::io;

use serde::Serialize;

/// Control codes, line separators, and the marks that reorder text.
fn is_active(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{200E}' | '\u{200F}')
}

/// Shows active characters as `\n` or `\u{1b}`.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|symbol| match is_active(symbol) {
            true => symbol.escape_default().fmt(f),
            false => f.write_char(symbol),
        })
    }
}

/// Writes one line of JSON, in which all active characters are escaped, not only those that must be.
pub fn write_json(out: &mut dyn io::Write, value: &impl Serialize) -> io::Result<()> {
    let mut json = serde_json::to_string(value)?;
    if json.bytes().any(|byte| byte >= 0x7F) && json.contains(is_active) {
        let escape = |symbol: char| {
            if is_active(symbol) { format!("\\u{:04x}", u32::from(symbol)) } else { symbol.into() }
        };
        json = json.chars().map(escape).collect();
    }
    json.push('\n');
    out.write_all(json.as_bytes())
}
