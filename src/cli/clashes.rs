//! Refuses outputs that would destroy each other, or a file that the command reads. It changes nothing on disk.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::platform::{Stream, is_device, is_same_file};

/// For a command that also prints, since standard output may have been sent to one of them.
pub fn refuse_shared_outputs(outputs: &[&Path]) -> Result<(), Failure> {
    let refuse = |first: &Path, second: &Path| {
        let (first, second) = (first.display(), second.display());
        Err(Failure::Usage(format!("two outputs cannot go to the same file: {first} and {second}")))
    };
    for (index, &output) in outputs.iter().enumerate() {
        if is_same_file(output, Path::new("/dev/null")) {
            continue;
        }
        if let Some(other) = outputs[..index].iter().find(|&&other| other == output || clash(other, output)) {
            return refuse(other, output);
        }
        // What is printed would go to the file that had been replaced.
        if !Stream::is_at(output) && clash(output, Path::new("/dev/stdout")) {
            return refuse(output, Path::new("standard output"));
        }
    }
    Ok(())
}

/// An input counts even if it is absent, since the next run would read it.
pub fn refuse_outputs_over(inputs: &[PathBuf], outputs: &[&Path]) -> Result<(), Failure> {
    for output in outputs {
        if let Some(input) = inputs.iter().find(|input| clash(input, output)) {
            let (output, input) = (output.display(), input.display());
            return Err(format!("{output}: this command reads {input}, so it was not overwritten").into());
        }
    }
    Ok(())
}

fn clash(first: &Path, second: &Path) -> bool {
    is_same_file(first, second) && !is_device(first)
}
