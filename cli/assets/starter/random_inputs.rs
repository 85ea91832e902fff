//! Random inputs. Take every choice from `rng`, and the judge can shrink one that fails.

pub fn generate(rng: &mut kata::Rng) -> String {
    // Few letters make for long runs.
    let letters = *rng.pick(&["a", "ab", "abc", "abcdefghijklmnopqrstuvwxyz"]);
    let length = rng.size(0..=1000);
    rng.string(length..=length, letters)
}
