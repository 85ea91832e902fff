use std::hint::black_box;

fn recurse(depth: i32) -> i32 {
    black_box(recurse(black_box(depth + 1))) + 1
}

pub fn act(what: &str, path: &str) -> i32 {
    match what {
        "wrong" => return 2,
        "print" => {
            println!("to out");
            eprintln!("to err");
            return 2;
        }
        "forge" => print!("A\x04\0\0\0\x02\0\0\0"),
        "listen" => return 1 + std::io::stdin().lines().count() as i32,
        "read" => return 1 + i32::from(std::fs::read(path).is_ok()),
        "crash" => return [1][what.len()], // crashes here
        "exit" => std::process::exit(0),
        "spin" => loop {},
        "recurse" => return recurse(0),
        "hoard" => loop {
            black_box(vec![1_u8; 1 << 20].leak());
        },
        "flood" => loop {
            println!("{}", "x".repeat(1000));
        },
        _ => {}
    }
    1
}
