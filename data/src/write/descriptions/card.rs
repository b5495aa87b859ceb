//! The card of a Hugging Face dataset, which counts its rows and names its files.

use std::path::PathBuf;

use super::{COUNTS, Change, Losses};
use crate::failure::{Result, refuse};
use crate::write::directory::as_folder;

/// The key of a card that gives the number of rows as a power of ten, such as `1K<n<10K`.
const MAGNITUDE: &str = "size_categories";

/// A card starts with YAML between two lines of `---`. It is edited by lines, so that all the rest
/// stays as its author wrote it.
pub fn rewritten(card: &[u8], folder: &str, losses: &Losses<'_>) -> Result<Option<Vec<u8>>> {
    let is_fence = |line: &[u8]| crate::source::without_bom(line).trim_ascii() == b"---";
    let lines: Vec<&[u8]> = card.split_inclusive(|&byte| byte == b'\n').collect();
    let start = lines.iter().take_while(|line| line.trim_ascii().is_empty()).count() + 1;
    if !lines.get(start - 1).is_some_and(|line| is_fence(line)) {
        return Ok(None);
    }
    let Some(length) = lines[start..].iter().position(|line| is_fence(line)) else {
        return Ok(None);
    };
    let follow = |line: &&[u8]| with_paths_of_the_copy(line, folder, losses);
    let mut is_in_configs = false;
    let mut yaml = Vec::new();
    for line in &lines[start..start + length] {
        let own = YamlLine::new(line);
        if own.column == 0 && !own.is_empty() {
            is_in_configs = own.key() == b"configs";
        }
        yaml.push(if is_in_configs { follow(line)? } else { line.to_vec() });
    }
    let (yaml, counts): (Vec<&[u8]>, _) = (yaml.iter().map(Vec::as_slice).collect(), losses.counts);
    let is_as_large = counts.kept.checked_ilog10() == counts.records.checked_ilog10();
    let goes = |section: Option<&[u8]>, key: &[u8]| match section {
        Some(b"dataset_info") => COUNTS.iter().any(|count| count.as_bytes() == key),
        Some(_) => false,
        None => key == MAGNITUDE.as_bytes() && !is_as_large,
    };
    let yaml =
        if counts.kept < counts.records { without_keys(&yaml, goes)? } else { yaml.concat() };
    Ok(Some([lines[..start].concat(), yaml, lines[start + length..].concat()].concat()))
}

/// A line of `configs`, in which `train.zip` becomes `train/**`. Any of its words may be a pattern.
fn with_paths_of_the_copy(line: &[u8], folder: &str, losses: &Losses<'_>) -> Result<Vec<u8>> {
    let Ok(line) = str::from_utf8(line) else { return Ok(line.into()) };
    let is_a_gap = |symbol: char| symbol.is_whitespace() || "\"',{}".contains(symbol);
    let mut new = String::new();
    for word in line.split_inclusive(is_a_gap) {
        let path = word.trim_end_matches(is_a_gap).trim_start_matches('[');
        let path = if path.contains('[') { path } else { path.trim_end_matches(']') };
        let pattern = glob::Pattern::new(path.trim_start_matches("./")).unwrap_or_default();
        let found: Vec<_> = losses.within(folder).filter(|own| pattern.matches(own.0)).collect();
        new += &match found[..] {
            [(own, Some(Change::Unpacked))] if own == pattern.as_str() => {
                word.replace(path, &format!("{}/**", as_folder(PathBuf::from(own)).display()))
            }
            _ if found.iter().any(|own| own.1 == Some(Change::Unpacked)) => refuse!(
                Unsupported,
                "--keep makes folders of the archives that it names as {path}: unpack them first"
            ),
            [_, ..] if found.iter().all(|own| own.1 == Some(Change::Emptied)) => refuse!(
                Unsupported,
                "--keep would leave no record in {path}, which it names, so the copy would not load: use --records"
            ),
            _ => word.into(),
        };
    }
    Ok(new.into_bytes())
}

/// Takes out each key for which `goes` holds, with its value. `goes` is also given the key at the
/// margin that it lies under, if it is not such a key itself.
fn without_keys(lines: &[&[u8]], goes: impl Fn(Option<&[u8]>, &[u8]) -> bool) -> Result<Vec<u8>> {
    let (mut yaml, mut section) = (Vec::new(), &b""[..]);
    let mut lines = lines.iter().map(|line| YamlLine::new(line)).peekable();
    while let Some(line) = lines.next() {
        let is_at_margin = line.column == 0 && !line.is_empty();
        if is_at_margin {
            section = line.key();
        }
        if goes((!is_at_margin).then_some(section), line.key()) {
            // The item of a list goes on with its next key.
            if line.starts_an_item() {
                yaml.extend([line.text[..line.column].trim_ascii_end(), b"\n"].concat());
            }
            while lines.next_if(|next| next.is_within(&line)).is_some() {}
        } else if section == b"dataset_info" && line.has_inline_counts() {
            refuse!(
                Unsupported,
                "--keep cannot take the counts of rows out of this card: remove its `splits`"
            );
        } else {
            yaml.extend(line.text);
        }
    }
    Ok(yaml)
}

/// A line of YAML in block style.
struct YamlLine<'a> {
    text: &'a [u8],
    indent: usize,
    /// Where its key starts, after any dash.
    column: usize,
}

impl<'a> YamlLine<'a> {
    fn new(text: &'a [u8]) -> Self {
        let length = |of: &[u8]| text.iter().take_while(|byte| of.contains(byte)).count();
        Self { text, indent: length(b" "), column: length(b" -") }
    }

    fn key(&self) -> &'a [u8] {
        self.text[self.column..].split(|&byte| byte == b':').next().unwrap_or_default()
    }

    /// A comment counts as nothing.
    fn is_empty(&self) -> bool {
        matches!(self.text.trim_ascii(), [] | [b'#', ..])
    }

    fn starts_an_item(&self) -> bool {
        self.column > self.indent
    }

    /// Whether it is part of the value of that key. A list may be as far left as its key.
    fn is_within(&self, key: &Self) -> bool {
        self.is_empty()
            || self.indent > key.column
            || self.indent == key.column && self.starts_an_item()
    }

    /// Whether it has counts in a style that is not followed here, such as between braces.
    fn has_inline_counts(&self) -> bool {
        let has = |word: &[u8]| memchr::memmem::find(self.text, word).is_some();
        has(b"num_examples:") || has(b"num_examples\":")
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Losses, RecordCounts};
    use crate::failure::Result;

    fn rewritten(text: &[u8], records: u64, kept: u64) -> Result<Option<Vec<u8>>> {
        let (counts, changes) = (RecordCounts { records, kept }, &Default::default());
        super::rewritten(text, "", &Losses { counts, totals: None, members: &[], changes })
    }

    fn card(text: &str, records: u64, kept: u64) -> Option<String> {
        let text = rewritten(text.as_bytes(), records, kept).unwrap();
        text.map(|text| String::from_utf8(text).unwrap())
    }

    #[test]
    fn a_card_loses_its_counts_and_nothing_else() {
        // The lines with a mark must go.
        let marked = "---\nlicense: mit\ndataset_info:\n- config_name: a\n  features:\n  \
            - name: splits\n    dtype: string\n!  splits:\n!  - name: train\n!    num_examples: 6\n\
            !  download_size: 1\n- config_name: b\n!  splits:\n!    - name: test\n!\n\
            !      num_examples: 6\n!  dataset_size: 2\nsize_categories:\n- n<1K\n\
            other:\n  splits: 2\n---\nsplits:\n  num_examples: 12\n";
        for line_end in ["\n", "\r\n"] {
            let marked = marked.replace('\n', line_end);
            let rest = marked.split_inclusive('\n').filter(|line| !line.starts_with('!'));
            assert_eq!(card(&marked.replace('!', ""), 12, 10), Some(rest.collect()));
            assert_eq!(card(&marked.replace('!', ""), 12, 12), Some(marked.replace('!', "")));
        }
    }

    #[test]
    fn an_item_outlives_its_first_key() {
        let text = "---\ndataset_info:\n- splits: [{num_examples: 2}]\n  config_name: a\n---\n";
        assert_eq!(card(text, 2, 1).unwrap(), "---\ndataset_info:\n-\n  config_name: a\n---\n");
    }

    #[test]
    fn the_magnitude_goes_once_it_is_wrong() {
        let text = "---\nsize_categories:\n- 1K<n<10K\nlicense: mit\n---\n";
        assert_eq!(card(text, 1000, 999).unwrap(), "---\nlicense: mit\n---\n");
    }

    #[test]
    fn counts_between_braces_are_refused() {
        let text = b"---\ndataset_info: {splits: [{num_examples: 2}]}\n---\n";
        assert!(rewritten(text, 2, 1).is_err());
    }
}
