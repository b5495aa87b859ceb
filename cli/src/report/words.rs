//! Numbers and lists, as the report for people words them.

use std::collections::BTreeMap;
use std::fmt::Display;

use indicatif::HumanCount;
use sudoku_check_data::Reason;

use super::escape::Escaped;

/// A list names no more items than this.
pub const MOST_NAMED: usize = 8;

pub fn number(count: u64) -> String {
    HumanCount(count).to_string()
}

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count), if count == 1 { one } else { many })
}

pub fn listed(names: &[impl Display]) -> String {
    let named: Vec<String> =
        names.iter().take(MOST_NAMED).map(|name| Escaped(name).to_string()).collect();
    named.join(", ") + if names.len() > MOST_NAMED { " and more" } else { "" }
}

/// Rounded to a tenth, except that 100% means all and 0% means none.
pub fn percentage(part: u64, whole: u64) -> String {
    if whole == 0 {
        return String::new();
    }
    let nearest = (u128::from(part) * 2000 / u128::from(whole)).div_ceil(2);
    let tenths = nearest.clamp(u128::from(part > 0), if part < whole { 999 } else { 1000 });
    format!("{}.{}%", tenths / 10, tenths % 10)
}

pub fn name_of(reason: Reason) -> String {
    reason.to_string().replace('_', " ")
}

/// As in `1 malformed, 2 conflict`.
pub fn reasons(counts: &BTreeMap<Reason, u64>) -> String {
    let each =
        counts.iter().map(|(&reason, &count)| format!("{} {}", HumanCount(count), name_of(reason)));
    each.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_are_rounded_but_never_to_all_or_none() {
        let shares = [(179, 300), (1, 3), (9_999, 10_000), (1, 10_000), (0, 5), (6 << 32, 6 << 32)];
        let expected = ["59.7%", "33.3%", "99.9%", "0.1%", "0.0%", "100.0%"];
        assert_eq!(shares.map(|(part, whole)| percentage(part, whole)), expected);
    }
}
