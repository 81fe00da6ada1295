//! Adds up the numbers among its arguments, which C++ parses.
use std::collections::HashSet;

extern "C" {
    fn parse_number(text: *const u8, size: usize, number: &mut i32) -> bool;
}

fn parse(text: &str) -> Option<i32> {
    let mut number = 0;
    unsafe { parse_number(text.as_ptr(), text.len(), &mut number) }.then_some(number)
}

fn main() {
    let numbers: HashSet<i32> = std::env::args().skip(1).filter_map(|word| parse(&word)).collect();
    println!("On {}, the distinct numbers add up to {}", std::env::consts::OS, numbers.iter().sum::<i32>());
}

#[test]
fn a_number_is_parsed() {
    assert_eq!(parse("42"), Some(42));
}

#[test]
#[should_panic]
fn a_word_is_not() {
    parse("many").unwrap();
}
