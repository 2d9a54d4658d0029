//! What a file of format 2 may not hold, each refused by its cause.

use serde_json::{Value, json};

use super::envelope::{seal, unseal};
use crate::play::Replay;

const SAMPLE: &[u8] = include_bytes!("../../../../tests/fixtures/replay-format-2.replay");

fn refusal(change: impl Fn(&mut Value, &mut Vec<u8>)) -> String {
    let (format, body) = unseal(SAMPLE).unwrap();
    let (header, data) = body.split_at(body.iter().position(|&byte| byte == 0).unwrap());
    let (mut header, mut data) = (serde_json::from_slice(header).unwrap(), data.to_vec());
    change(&mut header, &mut data);
    Replay::from_bytes(&seal(format, &[header.to_string().as_bytes(), &data].concat())).unwrap_err().to_string()
}

#[test]
fn the_sample_is_written_again_as_it_was_read() {
    assert_eq!(unseal(&Replay::from_bytes(SAMPLE).unwrap().to_bytes()).unwrap(), unseal(SAMPLE).unwrap());
}

#[test]
fn what_needs_a_newer_game_says_so() {
    let edition = refusal(|header, _| header["edition"] = json!(900));
    assert_eq!(edition, "this replay was played under edition 900 of the rules, which needs a newer game");
    let nights = refusal(|header, _| header["nights"] = json!(vec![json!({ "choice": 1 }); 101]));
    assert_eq!(nights, "this replay holds 101 nights, which needs a newer game");
}

#[test]
fn a_header_that_does_not_fit_its_data_is_damaged() {
    let with = |key: &str, value: Value| refusal(|header, _| header["nights"][0][key] = value.clone());
    let refusals = [
        (refusal(|header, _| header["edition"] = json!(0)), "no edition"),
        (refusal(|header, _| header["nights"] = json!([])), "no night"),
        (refusal(|_, data| data.push(0)), "do not fit"),
        (refusal(|_, data| data.truncate(20)), "do not fit"),
        (with("tape_bytes", json!([])), "no players"),
        (with("tape_bytes", json!([0, 0, 0, 0, 0])), "more than a night may"),
        (with("tape_bytes", json!([u32::MAX])), "do not fit"),
        (with("finished_steps", json!(u32::MAX)), "past the limit"),
        (with("weather", json!("fog")), "header cannot be read"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.contains(cause), "{refusal}");
    }
}
