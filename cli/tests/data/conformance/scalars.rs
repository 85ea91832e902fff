pub enum Suit { Clubs, Hearts }

pub fn spell(flag: bool, small: i8, big: i64, count: u32, narrow: f32, wide: f64, letter: char, text: &str, suit: Suit) -> String {
    let (flag, color) = (if flag { "yes" } else { "no" }, if matches!(suit, Suit::Hearts) { "red" } else { "black" });
    format!("{flag} {small} {big} {count} {} {} {letter} {text} {color}", (narrow * 4.0) as i64, (wide * 4.0) as i64)
}

fn main() {
    panic!("an entry's main is not run");
}
