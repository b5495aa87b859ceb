//! Writing pairs in layers that are chosen at random. One seed gives the same layers for any pairs.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::containers::{gzip, zip};
use crate::oracle::{Cells, Pair};
use crate::sheets::workbook_of;

/// The path of each file within the input, and its bytes.
pub type Files = Vec<(String, Vec<u8>)>;

pub struct Wrapping {
    rng: Rng,
    notation: u8,
    /// What the puzzles, the answers and two other things are called.
    words: [String; 4],
}

/// A word that no list of names has.
fn made_up(rng: &mut Rng) -> String {
    let syllable = |_| {
        let mut pick = |letters: &str| rng.choice(letters.chars().collect::<Vec<_>>()).unwrap();
        format!("{}{}", pick("bdfgklmnrvz"), pick("aeiou"))
    };
    (0..3).map(syllable).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

impl Wrapping {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { notation: rng.u8(..7), words: [(); 4].map(|()| made_up(&mut rng)), rng }
    }

    /// The files of an input, whose own name is the first part of each path.
    pub fn files(mut self, pairs: &[Pair]) -> Files {
        let (suffix, write) =
            (["txt", "csv", "json", "xlsx"][self.rng.usize(..4)], self.rng.u64(..));
        let shape = self.rng.u8(..8);
        let mut file = |name: String, pairs: &[Pair]| {
            self.rng.seed(write);
            (format!("{name}.{suffix}"), self.file(suffix, pairs))
        };
        let whole = file("in".into(), pairs);
        let mut shards = |size: usize| -> Files {
            (0..)
                .zip(pairs.chunks(size))
                .map(|(at, own)| file(format!("in/{at:02}"), own))
                .collect()
        };
        match shape {
            // In plain text, titles are told from lost boards only by coming again and again.
            0 => shards(if suffix == "txt" { 4 } else { [1, 2, 4][write as usize % 3] }),
            1 => {
                let shards = shards(6);
                let members: Vec<_> =
                    shards.iter().map(|(name, own)| (&name[..], &own[..])).collect();
                vec![("in.zip".into(), zip(&members))]
            }
            2 => vec![(whole.0 + ".gz", gzip(whole.1))],
            3 => {
                let lines = |half: fn(&Pair) -> &Cells| -> Vec<u8> {
                    pairs
                        .iter()
                        .flat_map(|pair| (self.text(half(pair)) + "\n").into_bytes())
                        .collect()
                };
                let name = |word: usize| format!("in/{}.txt", self.words[word]);
                vec![(name(0), lines(|pair| &pair.puzzle)), (name(1), lines(|pair| &pair.answer))]
            }
            _ => vec![whole],
        }
    }

    fn file(&mut self, suffix: &str, pairs: &[Pair]) -> Vec<u8> {
        match suffix {
            "txt" => self.texts(pairs).concat().into_bytes(),
            "json" => self.json(pairs).into_bytes(),
            "xlsx" => workbook_of(&self.table(pairs)),
            _ => {
                let field = |own: &String| {
                    if own.contains([',', '\n', '"']) { quoted(own) } else { own.clone() }
                };
                let line =
                    |row: &Vec<String>| row.iter().map(field).collect::<Vec<_>>().join(",") + "\n";
                self.table(pairs).iter().map(line).collect::<String>().into_bytes()
            }
        }
    }

    /// One board as text.
    fn text(&self, cells: &Cells) -> String {
        let blank = if self.notation.is_multiple_of(2) { "." } else { "0" };
        let cell = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
        let rows = |between: &str| -> Vec<String> {
            cells
                .chunks(9)
                .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between))
                .collect()
        };
        match self.notation {
            0..=3 => rows("").concat(),
            4 => rows("").join("\n") + "\n",
            5 => rows(" ").join("\n") + "\n",
            _ => format!("{:?}", cells.chunks(9).collect::<Vec<_>>()),
        }
    }

    /// Each pair as a text of its own.
    fn texts(&mut self, pairs: &[Pair]) -> Vec<String> {
        let ([p, a, other, _], layer) = (self.words.clone(), self.rng.u8(..8));
        let break_ = if matches!(self.notation, 4 | 5) { "\n" } else { " " };
        let text = |(at, pair): (usize, &Pair)| {
            let [puzzle, answer] = [pair.puzzle, pair.answer].map(|own| self.text(&own));
            match layer {
                0 => format!("{puzzle}\n{answer}\n"),
                1 => format!("{p}:{break_}{puzzle}\n{a}:{break_}{answer}\n"),
                2 => format!("{p} {at}\n{puzzle}\n{a} {at}\n{answer}\n\n"),
                3 => format!("- {other}: {at}\n  {p}:{break_}{puzzle}\n  {a}:{break_}{answer}\n"),
                4 => format!("<{other}>\n<{p}>{puzzle}</{p}>\n<{a}>{answer}</{a}>\n</{other}>\n"),
                5 => format!("<{other} {p}='{puzzle}' {a}='{answer}'/>\n"),
                6 => format!("{puzzle} <{other}>{break_}{answer}\n"),
                _ => format!(
                    "We {p} this one today:{break_}{puzzle} and {a} it so:{break_}{answer}\n"
                ),
            }
        };
        pairs.iter().enumerate().map(text).collect()
    }

    /// Each pair as a value of JSON.
    fn values(&mut self, pairs: &[Pair]) -> Vec<Value> {
        let ([p, a, one, other], layer) = (self.words.clone(), self.rng.u8(..9));
        let (texts, is_in_a_string) = (self.texts(pairs), self.rng.u8(..4) == 0);
        let (is_under_a_key, are_lists) = (self.rng.bool(), self.rng.u8(..4) == 0);
        let value = |(pair, text): (&Pair, String)| {
            let [puzzle, answer] = [pair.puzzle, pair.answer]
                .map(|own| if are_lists { json!(own[..]) } else { json!(self.text(&own)) });
            let value = match layer {
                0 | 1 => json!({&p: puzzle, &a: answer}),
                2 => json!([puzzle, answer]),
                3 => json!([{"role": p, "content": puzzle}, {"role": a, "content": answer}]),
                4 => json!([{"role": "user", "content": puzzle}, {"role": a, "content": answer}]),
                5 => json!([{&one: p, &other: puzzle}, {&one: a, &other: answer}]),
                6 => json!({&p: {&one: puzzle}, &a: [answer]}),
                7 => json!({self.text(&pair.puzzle): answer}),
                _ => json!(text),
            };
            let value = if is_in_a_string { json!(value.to_string()) } else { value };
            if is_under_a_key || is_in_a_string { json!({&other: value}) } else { value }
        };
        pairs.iter().zip(texts).map(value).collect()
    }

    fn json(&mut self, pairs: &[Pair]) -> String {
        let (values, key) = (self.values(pairs), self.words[2].clone());
        match self.rng.u8(..7) {
            0 => json!(values).to_string(),
            1 => format!("{:#}", json!({"version": 2, key: values})),
            2 => {
                let boards = pairs.iter().flat_map(|pair| [pair.puzzle, pair.answer]);
                json!({key: boards.map(|own| self.text(&own)).collect::<Vec<_>>()}).to_string()
            }
            3 => json!({key: self.texts(pairs).concat()}).to_string(),
            _ => values.iter().map(|value| format!("{value}\n")).collect(),
        }
    }

    /// The rows of a table, with its header.
    fn table(&mut self, pairs: &[Pair]) -> Vec<Vec<String>> {
        let ([p, a, one, other], layer) = (self.words.clone(), self.rng.u8(..5));
        let (texts, values) = (self.texts(pairs), self.values(pairs));
        let mut rows = vec![match layer {
            0 => vec![one, p.clone(), a.clone()],
            1 => vec![a.clone(), p.clone()],
            _ => vec![one, other],
        }];
        for (at, pair) in pairs.iter().enumerate() {
            let [puzzle, answer] = [pair.puzzle, pair.answer].map(|own| self.text(&own));
            match layer {
                0 => rows.push(vec![at.to_string(), puzzle, answer]),
                1 => rows.push(vec![answer, puzzle]),
                2 => rows.extend([vec![p.clone(), puzzle], vec![a.clone(), answer]]),
                3 => rows.push(vec![at.to_string(), texts[at].clone()]),
                _ => rows.push(vec![at.to_string(), values[at].to_string()]),
            }
        }
        rows
    }
}
