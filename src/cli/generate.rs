//! `generate`: prints a night of a Vigil as a level.

use super::{Failure, print};
use crate::content::VigilPlan;

#[derive(clap::Args)]
pub struct Args {
    /// The seed of the Vigil
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Which of its nights, from 1
    #[arg(long, value_name = "D", default_value_t = 1)]
    depth: u32,
}

pub fn run(Args { seed, depth }: Args) -> Result<(), Failure> {
    let plan = VigilPlan::built_in();
    if !(1..=plan.nights()).contains(&depth) {
        return Err(Failure::Usage(format!("--depth must be from 1 to {}, not {depth}", plan.nights())));
    }
    print(plan.offers(seed, depth, &[])[0].source.level.text.trim_end())
}
