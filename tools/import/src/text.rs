//! Lines, words and numbers, for every text format.

use std::borrow::Cow;

use glam::DVec3;

use crate::error::error;
use crate::{Result, limits};

/// UTF-8, or UTF-16 after a byte-order mark, up to any DOS end-of-file mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    match text.find('\x1a') {
        Some(end) => Cow::Owned(text[..end].to_owned()),
        None => text,
    }
}

/// Every line, whichever way it ends.
pub(crate) fn raw_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(raw_lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A line's first word and the rest.
pub(crate) fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// A word from a file, short and printable enough for a message.
pub(crate) fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

/// A finite number.
pub(crate) fn number(word: Option<&str>) -> Result<f64> {
    limits::check_number(float(word)?)
}

/// A number, finite or not, as C prints it in any locale.
pub(crate) fn float(word: Option<&str>) -> Result<f64> {
    let word = word.ok_or_else(|| error!("a number is missing"))?;
    let with_comma = || {
        let (whole, fraction) = word.split_once(',').filter(|(_, rest)| !rest.is_empty())?;
        format!("{whole}.{fraction}").parse().ok()
    };
    // Microsoft's libraries print `-nan(ind)`, `1.#QNAN0` and `1.#INF00`.
    let undefined = || {
        let unsigned = word.trim_start_matches(['-', '+']);
        ["nan(", "1.#", "1,#"].iter().any(|start| unsigned.starts_with(start)).then_some(f64::NAN)
    };
    word.parse().ok().or_else(with_comma).or_else(undefined).ok_or_else(|| {
        let hint = if word.contains(',') { "; put blanks between numbers" } else { "" };
        error!("{} is not a number{hint}", quoted(word))
    })
}

/// A count or an index.
pub(crate) fn whole(word: Option<&str>) -> Result<usize> {
    let word = word.ok_or_else(|| error!("a number is missing"))?;
    word.parse().map_err(|_| error!("{} is not a count or an index", quoted(word)))
}

/// The next three numbers.
pub(crate) fn vector<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3> {
    Ok(DVec3::new(number(words.next())?, number(words.next())?, number(words.next())?))
}
