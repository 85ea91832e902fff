use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

#[derive(PartialEq, Eq, Hash)]
pub enum Suit { Clubs, Hearts, Spades }
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Point { pub x: i32, pub y: i32 }
pub struct Meters(pub u32);
pub struct Pair(pub i8, pub String);
pub enum Tree { Leaf, Wrap(Box<Tree>), Node(Box<Tree>, i64, Box<Tree>), Tagged { label: String, children: Vec<Tree> } }
pub struct Numbers {
    pub signed: (i8, i16, i32, i64, i128, isize),
    pub unsigned: (u8, u16, u32, u64, u128, usize),
    pub floats: (f32, f64),
}
pub struct Everything {
    pub numbers: Numbers,
    pub flag: bool,
    pub letter: char,
    pub text: String,
    pub nothing: (),
    pub grid: Vec<Vec<u8>>,
    pub queue: VecDeque<f64>,
    pub triple: [i16; 3],
    pub words: BTreeSet<String>,
    pub paths: BTreeSet<Vec<Point>>,
    pub by_suit: HashMap<Suit, Vec<Option<i32>>>,
    pub by_point: BTreeMap<Point, Pair>,
    pub length: Option<Meters>,
    pub tree: Tree,
    pub r#type: bool,
    pub class: bool,
    pub items: bool,
}

pub fn echo(all: Everything) -> Everything {
    all
}
