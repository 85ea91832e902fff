pub fn generate(rng: &mut kata::Rng) -> String {
    rng.string(0..=9, "ab ")
}
