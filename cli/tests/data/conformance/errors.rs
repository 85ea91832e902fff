pub fn halve(n: i32) -> Result<i32, String> {
    match n {
        ..0 => Err("negative".to_owned()),
        _ if n % 2 == 1 => Err("odd".to_owned()),
        _ => Ok(n / 2),
    }
}
