//! Chooses the few colours that stand for all of a picture's. Flat art has few, but for the blends along its edges.

use crate::sheets::Picture;
use std::collections::BTreeMap;

/// A colour is kept only if it mends this much squared error in each picture. Less makes a larger download.
const WORTH_KEEPING: u64 = 18_000;
/// A run this long is a flat area, where the eye sees a wrong colour sooner than on an edge, so it counts for more.
const FLAT_RUN: usize = 3;
const FLAT_WEIGHT: u64 = 4;

type Rgba = [u8; 4];

pub struct Palette {
    /// From dark to light, so that near indices are near colours, which packs better.
    pub colours: Vec<Rgba>,
    indices: BTreeMap<Rgba, u8>,
}

/// A colour of the pictures, with the nearest that has been kept so far.
struct Used {
    colour: Rgba,
    weight: u64,
    nearest: Rgba,
    error: u64,
}

impl Palette {
    /// Keeps the colour that is worst served, again and again. Only true colours are kept, so tiles still match.
    pub fn of(pictures: &[Picture]) -> Self {
        let mut weights = BTreeMap::new();
        for run in pictures.iter().flat_map(runs) {
            *weights.entry(run[0]).or_default() +=
                run.len() as u64 * if run.len() < FLAT_RUN { 1 } else { FLAT_WEIGHT };
        }
        let unserved = |(colour, weight)| Used { colour, weight, nearest: colour, error: u64::MAX };
        let mut used: Vec<_> = weights.into_iter().map(unserved).collect();
        let is_exact = pictures.iter().any(|picture| picture.exact);
        let enough = if is_exact { 0 } else { WORTH_KEEPING * pictures.len() as u64 };
        let mut colours = Vec::new();
        // Clear is kept whatever it mends, or a picture would stand in a faint box.
        let mut next = Some([0; 4]);
        while let Some(kept) = next.filter(|_| colours.len() <= u8::MAX.into()) {
            colours.push(kept);
            for used in &mut used {
                let error = distance(used.colour, kept);
                if error < used.error {
                    (used.nearest, used.error) = (kept, error);
                }
            }
            let worst = used.iter().max_by_key(|used| used.error * used.weight);
            next = worst.filter(|used| used.error * used.weight > enough).map(|used| used.colour);
        }
        colours.sort_by_key(|colour| {
            let [red, green, blue, alpha] = colour.map(u32::from);
            2 * red + 4 * green + blue + 3 * alpha
        });
        let index = |nearest| colours.iter().take_while(|&&colour| colour != nearest).count() as u8;
        Self { indices: used.iter().map(|used| (used.colour, index(used.nearest))).collect(), colours }
    }

    /// Of each pixel of one of the pictures that it was chosen for.
    pub fn indices(&self, picture: &Picture) -> Vec<u8> {
        let mut indices = Vec::new();
        for run in runs(picture) {
            indices.resize(indices.len() + run.len(), self.indices[&run[0]]);
        }
        indices
    }
}

fn runs(picture: &Picture) -> impl Iterator<Item = &[Rgba]> {
    picture.pixels.data().as_chunks().0.chunk_by(|a, b| a == b)
}

/// The squared difference as it shows over black, and again over white, so that a soft edge is not taken for a dark one.
fn distance(a: Rgba, b: Rgba) -> u64 {
    let difference = |channel: usize| i64::from(a[channel]) - i64::from(b[channel]);
    let (red, green, blue, alpha) = (difference(0), difference(1), difference(2), difference(3));
    let squared = |behind: i64| (red - behind).pow(2) + (green - behind).pow(2) + (blue - behind).pow(2);
    (squared(0) + squared(alpha)) as u64
}
