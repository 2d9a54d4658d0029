//! `bench`'s figures as text.

use crate::content::printable;
use crate::profile::{Comparison, Difference, Measurement, Verdict};
use serde_json::{Map, Value};

/// Kinds, weapons and tables are listed only this far down.
const DEAREST: usize = 5;

/// A column for each level.
pub fn figures(measured: &[Measurement]) -> String {
    let line = |label: &str, cell: &dyn Fn(&Measurement) -> String| {
        measured.iter().fold(format!("{label:<18}"), |line, it| format!("{line} {:>10}", cell(it)))
    };
    let ms = |ms: f64| format!("{ms:.3}");
    let section = |most: usize, of: &dyn Fn(&Measurement) -> Map<String, Value>| {
        let names: Vec<String> = measured.iter().flat_map(|it| of(it).into_iter().take(most).map(|it| it.0)).collect();
        let firsts = names.iter().enumerate().filter(|&(index, name)| !names[..index].contains(name));
        let figure = |it: &Measurement, name: &str| ms(of(it).get(name).and_then(Value::as_f64).unwrap_or(0.0));
        Vec::from_iter(firsts.map(|(_, name)| line(&format!("  {}", printable(name)), &|it| figure(it, name))))
    };
    let mut lines = vec![
        line("", &|it| printable(&it.name)),
        line("ticks", &|it| it.ticks.to_string()),
        line("threads", &|it| it.threads.to_string()),
        line("actors", &|it| format!("{:.0}", it.actors)),
        line("bullets", &|it| format!("{:.0}", it.bullets)),
        line("rays", &|it| format!("{:.0}", it.rays)),
        line("allocations", &|it| format!("{:.2}", it.allocations)),
        line("heap, MB", &|it| format!("{:.1}", it.megabytes)),
        String::new(),
        line("tick median, ms", &|it| ms(it.tick_ms.median)),
        line("tick p99", &|it| ms(it.tick_ms.p99)),
        line("tick worst", &|it| ms(it.tick_ms.max)),
        line("tick mean", &|it| ms(it.tick_ms.mean)),
    ];
    lines.extend(section(usize::MAX, &|it| it.stages_ms.clone()));
    if measured.iter().any(|it| it.frame_ms.is_some()) {
        lines.push(line("frame median", &|it| ms(it.frame_ms.unwrap_or_default().median)));
        lines.push(line("frame mean", &|it| ms(it.frame_ms.unwrap_or_default().mean)));
        lines.extend(section(usize::MAX, &|it| it.view_ms.clone()));
    }
    let waits = |it: &Measurement| {
        Map::from_iter((1..).zip(&it.waits_ms).map(|(thread, &ms)| (format!("thread {thread}"), ms.into())))
    };
    let sections = [
        ("waiting, ms", section(usize::MAX, &waits)),
        ("by kind, ms", section(DEAREST, &|it| it.kinds_ms.clone())),
        ("by weapon, ms", section(DEAREST, &|it| it.weapons_ms.clone())),
        ("tables, MB", section(DEAREST, &megabytes)),
    ];
    for (heading, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        lines.extend([String::new(), heading.into()].into_iter().chain(rows));
    }
    lines.join("\n")
}

/// Largest first.
fn megabytes(measured: &Measurement) -> Map<String, Value> {
    let sum = |columns: &Value| columns.as_object().into_iter().flatten().filter_map(|it| it.1.as_f64()).sum::<f64>();
    let mut tables = Vec::from_iter(measured.bytes.iter().map(|(name, columns)| (name.clone(), sum(columns) / 1e6)));
    tables.sort_by(|a, b| b.1.total_cmp(&a.1));
    tables.into_iter().map(|(name, megabytes)| (name, megabytes.into())).collect()
}

pub fn comparison(name: &str, Comparison { unlike, figures }: &Comparison) -> String {
    let line = |label: &str, [before, now, change, noise]: [String; 4], verdict: &str| {
        format!("{label:<18} {before:>10} {now:>10} {change:>8} {noise:>8}  {verdict}").trim_end().to_owned()
    };
    let ms = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.3}"));
    let mut lines = vec![line(&printable(name), ["before, ms", "now", "change", "noise"].map(String::from), "")];
    for Difference { name, before_ms, now_ms, noise_ms, verdict } in figures {
        let change = now_ms.zip(*before_ms).filter(|it| it.1 > 0.0).map(|(now, before)| (now / before - 1.0) * 100.0);
        let change = change.map_or(String::new(), |percent| format!("{percent:+.0}%"));
        let verdict = match verdict {
            Some(Verdict::Faster) => "faster",
            Some(Verdict::Slower) => "SLOWER",
            Some(Verdict::Same) | None => "",
        };
        lines.push(line(
            &format!("  {}", printable(name)),
            [ms(*before_ms), ms(*now_ms), change, ms(Some(*noise_ms))],
            verdict,
        ));
    }
    lines.extend(unlike.iter().map(|what| format!("  The runs differ in {what}.")));
    lines.join("\n")
}
