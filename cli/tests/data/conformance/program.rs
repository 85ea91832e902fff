use std::hint::black_box;

fn recurse(depth: i32) -> i32 {
    black_box(recurse(black_box(depth + 1))) + 1
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let [what, path, rest] = input.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    match what {
        "behave" => println!("{}", rest.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>()),
        "echo" => print!("{rest}"),
        "wrong" => println!("2"),
        "print" => {
            eprintln!("to err");
            println!("2");
        }
        "read" => println!("{}", 1 + i32::from(std::fs::read(path).is_ok())),
        "crash" => {
            println!("1");
            black_box([1][what.len()]); // crashes here
        }
        "exit" => {
            println!("1");
            std::process::exit(3);
        }
        "recurse" => println!("{}", recurse(0)),
        "hoard" => loop {
            black_box(vec![1_u8; 1 << 20].leak());
        },
        "flood" => loop {
            println!("{}", "x".repeat(1000));
        },
        _ => loop {},
    }
}
