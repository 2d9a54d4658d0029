//! Finds cycles in chains such as upgrades and `wait_for`.

/// One member of each cycle among things that each lead to at most one other.
pub fn find_cycles(count: usize, next: impl Fn(usize) -> Option<usize>) -> Vec<usize> {
    let mut reached_from = vec![None; count];
    let cycle_from = |start: usize| {
        let mut index = start;
        while reached_from[index].is_none() {
            reached_from[index] = Some(start);
            index = next(index)?;
            if reached_from[index] == Some(start) {
                return Some(index);
            }
        }
        None
    };
    (0..count).filter_map(cycle_from).collect()
}
