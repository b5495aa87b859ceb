//! Keeping users' text from acting on a terminal.

use std::fmt::{self, Display, Write};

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

/// A JSON string, in which all active characters are escaped, not only those that must be.
pub struct Quoted<T>(pub T);

impl<T: Display> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::Value::from(self.0.to_string()).to_string();
        if !json.contains(is_active) {
            return f.write_str(&json);
        }
        json.chars().try_for_each(|symbol| match is_active(symbol) {
            true => write!(f, "\\u{:04x}", u32::from(symbol)),
            false => f.write_char(symbol),
        })
    }
}
