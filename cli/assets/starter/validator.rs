//! The statement's bounds. Every input, written or generated, is held to them.

pub fn validate(text: &str) -> Result<(), String> {
    if let Some(other) = text.chars().find(|letter| !letter.is_ascii_lowercase()) {
        return Err(format!("{other:?} is not a letter from a to z"));
    }
    if text.len() > 1000 {
        return Err(format!("the text has {} letters, over 1000", text.len()));
    }
    Ok(())
}
