pub fn answer() -> i32 {
    0
}

#[test]
fn the_first_small_step() {
    assert_eq!(answer(), 42);
}
