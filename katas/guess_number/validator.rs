//! The interactor's input: `n q secret` or `n q dodge`, within the statement's bounds.

pub fn validate(input: &str) -> Result<(), String> {
    let [n, q, secret] = input.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("it should be n, q, and the number to guess (or `dodge`, to choose it late)".to_owned());
    };
    let (n, q) = (number("n", n, 2_000_000_000)?, number("q", q, 100)?);
    if 1 << q <= n {
        return Err(format!("{q} guesses are too few for n = {n}"));
    }
    if secret != "dodge" {
        number("the secret", secret, n)?;
    }
    Ok(())
}

fn number(name: &str, word: &str, most: u128) -> Result<u128, String> {
    word.parse().ok().filter(|number| (1..=most).contains(number)).ok_or(format!("{name} should be from 1 to {most}"))
}
