//! Finds cycles among things that lead to others, such as upgrades and `wait_for`.

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    OnTheWay,
    Done,
}

/// One member of each cycle that a depth-first search meets.
pub fn find_cycles<Next: Iterator<Item = usize>>(count: usize, next: impl Fn(usize) -> Next) -> Vec<usize> {
    let (mut visits, mut way, mut members) = (vec![Visit::New; count], Vec::new(), Vec::new());
    let mut starts = 0..count;
    loop {
        let step = match way.last_mut() {
            Some((_, onward)) => Next::next(onward),
            None => starts.next(),
        };
        match step.map(|index| (index, visits[index])) {
            Some((index, Visit::New)) => {
                visits[index] = Visit::OnTheWay;
                way.push((index, next(index)));
            }
            Some((index, Visit::OnTheWay)) => members.push(index),
            Some((_, Visit::Done)) => {}
            None if let Some((index, _)) = way.pop() => visits[index] = Visit::Done,
            None => return members,
        }
    }
}
