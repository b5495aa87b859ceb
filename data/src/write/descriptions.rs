//! The files in which Hugging Face `datasets` describes a dataset. Their counts of rows and bytes are
//! not true of a copy that has lost rows, and `load_dataset` refuses a dataset whose counts are wrong.

use std::hash::BuildHasher;

use serde_json::value::to_raw_value;

use super::RawObject;
use crate::failure::{Result, refuse};

/// The keys of a `DatasetInfo` that count rows or bytes. `datasets` works them out if they are absent.
const COUNTS: [&str; 6] = [
    "splits",
    "download_checksums",
    "download_size",
    "dataset_size",
    "post_processing_size",
    "size_in_bytes",
];
/// The key of a card that gives the number of rows as a power of ten, such as `1K<n<10K`.
const MAGNITUDE: &str = "size_categories";

/// How many records a dataset has, and how many its copy.
#[derive(Clone, Copy, Default, Hash)]
pub struct RecordCounts {
    pub records: u64,
    pub kept: u64,
}

/// The text that the file at `path` has in the copy, or `None` if it stays as it is.
pub fn rewritten(path: &str, text: &[u8], counts: RecordCounts) -> Result<Option<Vec<u8>>> {
    if counts.kept == counts.records {
        return Ok(None);
    }
    if path.split('/').any(|folder| folder == "_delta_log") {
        refuse!(Unsupported, "--keep cannot update the log of a Delta table: use --records");
    }
    let object = || serde_json::from_slice::<RawObject>(text).ok();
    let object = match path.rsplit('/').next().unwrap_or(path) {
        "README.md" => return card_without_counts(text, counts),
        "dataset_info.json" => object().and_then(without_counts),
        "dataset_infos.json" => object().and_then(each_without_counts),
        "state.json" => object().and_then(|state| with_new_fingerprint(state, counts)),
        _ => None,
    };
    Ok(object.and_then(|object| serde_json::to_vec_pretty(&object).ok()))
}

fn without_counts(mut info: RawObject) -> Option<RawObject> {
    let length = info.len();
    info.retain(|key, _| !COUNTS.contains(&key.as_str()));
    (info.len() < length).then_some(info)
}

/// An old repository has this file, with a `DatasetInfo` for each of its configurations.
fn each_without_counts(mut infos: RawObject) -> Option<RawObject> {
    for info in infos.values_mut() {
        if let Some(rest) = without_counts(serde_json::from_str(info.get()).ok()?) {
            *info = to_raw_value(&rest).ok()?;
        }
    }
    Some(infos)
}

/// `datasets` takes two datasets with one fingerprint for the same, and reuses its results.
fn with_new_fingerprint(mut state: RawObject, counts: RecordCounts) -> Option<RawObject> {
    let fingerprint = state.get_mut("_fingerprint")?;
    let hash = foldhash::quality::FixedState::default().hash_one((fingerprint.get(), counts));
    *fingerprint = to_raw_value(&format!("{hash:016x}")).ok()?;
    Some(state)
}

/// A card starts with YAML between two lines of `---`. It is edited by lines, so that all the rest
/// stays as its author wrote it.
fn card_without_counts(card: &[u8], counts: RecordCounts) -> Result<Option<Vec<u8>>> {
    let is_fence = |line: &[u8]| crate::source::without_bom(line).trim_ascii() == b"---";
    let lines: Vec<&[u8]> = card.split_inclusive(|&byte| byte == b'\n').collect();
    let start = lines.iter().take_while(|line| line.trim_ascii().is_empty()).count() + 1;
    if !lines.get(start - 1).is_some_and(|line| is_fence(line)) {
        return Ok(None);
    }
    let Some(length) = lines[start..].iter().position(|line| is_fence(line)) else {
        return Ok(None);
    };
    let is_as_large = counts.kept.checked_ilog10() == counts.records.checked_ilog10();
    let yaml = without_keys(&lines[start..start + length], |section, key| match section {
        Some(b"dataset_info") => COUNTS.iter().any(|count| count.as_bytes() == key),
        Some(_) => false,
        None => key == MAGNITUDE.as_bytes() && !is_as_large,
    })?;
    Ok(Some([lines[..start].concat(), yaml, lines[start + length..].concat()].concat()))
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
    use super::{RecordCounts, rewritten};

    fn card(text: &str, records: u64, kept: u64) -> Option<String> {
        let text = rewritten("README.md", text.as_bytes(), RecordCounts { records, kept }).unwrap();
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
            assert_eq!(card(&marked.replace('!', ""), 12, 12), None);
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
        assert!(rewritten("README.md", text, RecordCounts { records: 2, kept: 1 }).is_err());
    }
}
