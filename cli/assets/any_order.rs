/// Whether two answers are the same but for the order of their lists. A list within a list keeps its order.
fn same_in_any_order(expected: &impl std::fmt::Debug, actual: &impl std::fmt::Debug) -> Result<(), String> {
    let expected = items(&mut format!("{expected:?}").chars(), ' ');
    let actual = items(&mut format!("{actual:?}").chars(), ' ');
    if expected == actual { Ok(()) } else { Err("the answer differs in more than the order of its lists".to_owned()) }
}

/// The items of a printed value up to the bracket that closes `bracket`, with each list in them sorted.
fn items(chars: &mut std::str::Chars, bracket: char) -> Vec<String> {
    let (mut done, mut item) = (Vec::new(), String::new());
    while let Some(c) = chars.next() {
        match c {
            ')' | ']' | '}' => break,
            ',' => done.push(std::mem::take(&mut item)),
            ' ' => {}
            '"' => item += &rest_of_text(chars),
            '(' | '[' | '{' => {
                let mut inner = items(chars, c);
                if c == '[' && bracket != '[' {
                    inner.sort();
                }
                item += &format!("{c}{})", inner.join(","));
            }
            _ => item.push(c),
        }
    }
    done.push(item);
    done
}

/// A printed text whose first quote has been read.
fn rest_of_text(chars: &mut std::str::Chars) -> String {
    let mut text = String::from('"');
    while let Some(c) = chars.next() {
        text.push(c);
        match c {
            '"' => break,
            '\\' => text.extend(chars.next()),
            _ => {}
        }
    }
    text
}
