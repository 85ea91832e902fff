//! The ids of katas, authors, groups and cases.

use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub const RULE: &str = "use letters, digits, `_` and `-`, and start with a letter or a digit";

fn belongs(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-' || is_combining_mark(c)
}

pub fn is_id(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric) && text.chars().all(belongs)
}

/// The id of free text: composed (NFC), with each run of other characters turned into `_`, and
/// without whatever precedes the first letter or digit. `None` if it has neither.
pub fn to_id(text: &str) -> Option<String> {
    if text.is_ascii() && is_id(text) {
        return Some(text.to_owned());
    }
    let mut id = String::new();
    let mut in_run = false;
    for c in text.nfc().skip_while(|c| !c.is_alphanumeric()) {
        if belongs(c) {
            id.push(c);
        } else if !in_run {
            id.push('_');
        }
        in_run = !belongs(c);
    }
    (!id.is_empty()).then_some(id)
}

/// Equal for names that differ only by letter case or Unicode form.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkc().collect()
}

/// Orders `2-b` before `10-a`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            if !piece[0].is_ascii_digit() {
                return (piece[0], 0, piece);
            }
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// The known name that `typed` most resembles.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(200).collect();
    let distance = |name: &str| 1.0 - strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase());
    let scored = known.into_iter().map(|name| (distance(name), name));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// Help for an unknown name: the nearest known one, and the others if they are few.
pub fn suggest(typed: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match nearest(typed, known.iter().copied()) {
        None => "there is none yet".to_owned(),
        Some(best) if known.len() == 1 || known.len() > 12 => format!("did you mean `{best}`?"),
        Some(best) => format!("did you mean `{best}`? The choices are {}", known.join(", ")),
    }
}
