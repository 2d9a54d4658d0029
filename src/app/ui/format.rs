//! Numbers and names as the screens write them.

use crate::content::typeface::capital;
use crate::sim::Refusal;

/// With commas between the thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Rounded to a whole number.
pub fn amount(number: impl Into<f64>) -> String {
    grouped(number.into().round() as u64)
}

/// In five characters or so.
pub fn abridged(number: f64) -> String {
    match [(1e10, 1e9, 'G'), (1e7, 1e6, 'M'), (1e4, 1e3, 'k')].into_iter().find(|&(from, ..)| number >= from) {
        Some((_, unit, letter)) => format!("{:.0}{letter}", number / unit),
        None => amount(number),
    }
}

pub fn counted(number: u32, thing: &str) -> String {
    format!("{} {thing}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn capitalised(name: &str) -> String {
    let mut characters = name.chars();
    characters.next().into_iter().map(capital).chain(characters).collect()
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn ago(seconds: u64) -> String {
    match [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => counted((seconds / length) as u32, unit) + " ago",
        None => "just now".into(),
    }
}

/// Of a date written as one number, such as 20261229.
pub fn day(date: u64) -> String {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    format!("{} {} {}", date % 100, MONTHS[(date / 100 % 100 + 11) as usize % 12], date / 10_000)
}

/// As in "a, b and c".
pub fn listed(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// In figures from 40 on, where numerals grow hard to read.
pub fn roman(number: usize) -> String {
    if number >= 40 {
        return number.to_string();
    }
    "X".repeat(number / 10) + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][number % 10]
}

pub fn refusal_message(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NotOffered => "That tower is not on offer tonight",
        Refusal::TooExpensive => "Not enough money",
        Refusal::NotFloor => "It needs open ground",
        Refusal::OnRoute => "It would stand in the path",
        Refusal::Reserved => "Nothing may be built here",
        Refusal::Occupied => "Something is in the way",
        Refusal::WouldTrap => "It would wall someone in",
        Refusal::NotATower => "That is not your tower",
        Refusal::FullyUpgraded => "It is fully upgraded",
        Refusal::NotForSale => "It cannot be sold",
    }
}

#[cfg(test)]
mod tests {
    use super::{abridged, ago, capitalised, counted, grouped, roman};

    #[test]
    fn numbers_and_names_read_as_people_write_them() {
        assert_eq!([0_u32, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([9999.0, 12_400.0, 2_500_000.0, 3e7].map(abridged), ["9,999", "12k", "2500k", "30M"]);
        assert_eq!([59, 60, 7300, 900_000].map(ago), ["just now", "1 minute ago", "2 hours ago", "10 days ago"]);
        assert_eq!([counted(1, "wave"), counted(2, "wave")], ["1 wave", "2 waves"]);
        assert_eq!([capitalised("élan"), capitalised(""), roman(14)], ["Élan", "", "XIV"]);
    }
}
