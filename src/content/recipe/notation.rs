//! Parses tunes, written a bar to a string: `"D4 - F4+A4 ."` is a D held for half the bar, a chord, and a rest.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Track {
    pub instrument: String,
    #[serde(default = "full")]
    #[schemars(range(min = 0, max = 10))]
    pub gain: f32,
    #[schemars(with = "Vec<String>")]
    pub bars: Vec<Bar>,
}

fn full() -> f32 {
    1.0
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Bar(pub Vec<Note>);

/// Its start and length are shares of the bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub hertz: f32,
    pub start: f32,
    pub length: f32,
}

impl TryFrom<String> for Bar {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let steps: Vec<&str> = text.split_whitespace().collect();
        let step = 1.0 / steps.len() as f32;
        let mut notes = Vec::new();
        for (index, chord) in steps.iter().enumerate().filter(|(_, chord)| !["-", "."].contains(chord)) {
            let held = steps[index + 1..].iter().take_while(|&&next| next == "-").count();
            for name in chord.split('+') {
                let hertz =
                    hertz_of(name).ok_or_else(|| format!("\"{name:.20}\" is not a note such as D4, F#3 or Bb2"))?;
                notes.push(Note { hertz, start: index as f32 * step, length: (1 + held) as f32 * step });
            }
        }
        Ok(Self(notes))
    }
}

/// The ratio of two pitches that are so many semitones apart.
pub fn interval(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

fn hertz_of(name: &str) -> Option<f32> {
    let (letter, rest) = name.split_at_checked(1)?;
    let above_c = "C D EF G A B".find(letter)? as f32;
    let (accidental, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1.0, octave),
        ("b", octave) => (-1.0, octave),
        _ => (0.0, rest),
    };
    let octave = f32::from(octave.parse::<u8>().ok().filter(|&octave| octave <= 10)?);
    Some(440.0 * interval(12.0 * (octave - 4.0) + above_c + accidental - 9.0))
}

#[cfg(test)]
mod tests {
    use super::{Bar, Note, hertz_of};

    #[test]
    fn a_bar_is_shared_evenly_by_its_holds_rests_and_chords() {
        let Bar(notes) = Bar::try_from("A4 - . A3+A5".to_owned()).unwrap();
        let note = |hertz, start, length| Note { hertz, start, length };
        assert_eq!(notes, [note(440.0, 0.0, 0.5), note(220.0, 0.75, 0.25), note(880.0, 0.75, 0.25)]);
    }

    #[test]
    fn notes_have_their_concert_pitch_and_a_typo_is_named() {
        assert!((hertz_of("C4").unwrap() - 261.63).abs() < 0.01);
        assert_eq!(hertz_of("Bb2"), hertz_of("A#2"));
        assert!(Bar::try_from("A4 H4".to_owned()).is_err_and(|error| error.contains("\"H4\"")));
    }
}
