//! A balance run as one HTML page with no script and nothing to fetch.

use std::fmt::{self, Display, Formatter};

use super::balance::{Balance, MEASURES, Measure};
use super::vigil_balance::{Table, VigilBalance};
use crate::content::{Level, printable};
use crate::map::Tile;

/// A chart's plot, in the units of its picture.
const PLOT_WIDTH: f64 = 270.0;
const PLOT_HEIGHT: f64 = 110.0;
const MOST_LABELS: usize = 12;

/// `method` says how the runs were made: the bot, the seeds and the difficulty.
pub fn balance_page(title: &str, nights: &[(&Level, &Balance)], method: &str) -> String {
    let night =
        |&(level, balance): &(&Level, &Balance)| Night { level, balance, method, spikes: balance.spikes() }.to_string();
    page(title, &nights.iter().map(night).collect::<String>())
}

/// Each run had maps and waves of its own, so `nights` are only summed up.
pub fn vigil_page(vigils: &VigilBalance, nights: &[Balance], method: &str) -> String {
    let mut body = format!("<h1>The Vigil</h1>\n<p class='note'>{}</p>\n<p>{}</p>\n", Text(method), vigils.summary());
    body.extend((1..).zip(nights).map(|(number, night)| format!("<p>Night {number}: {}</p>\n", night.summary())));
    for Table { title, note, columns, rows } in vigils.tables() {
        body +=
            &format!("<h2>{title}</h2>\n<p class='note'>{note}</p>\n<div class='table'><table class='picks'>\n<tr>");
        body.extend(columns.iter().map(|column| format!("<th>{column}")));
        for row in rows {
            body += "\n<tr>";
            body.extend(row.iter().map(|cell| format!("<td>{}", Text(cell))));
        }
        body += "\n</table></div>\n";
    }
    page("The Vigil", &body)
}

fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>{}: balance</title>\n<style>\n{}</style>\n{body}</html>\n",
        Text(title),
        include_str!("balance_page.css"),
    )
}

/// The author's words, shown as text whatever they hold.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        printable(self.0).chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => write!(f, "{letter}"),
        })
    }
}

struct Night<'a> {
    level: &'a Level,
    balance: &'a Balance,
    method: &'a str,
    spikes: Vec<(u32, String)>,
}

impl Display for Night<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "<h1>{}</h1>\n<p class='note'>{}</p>", Text(&self.level.name), Text(self.method))?;
        writeln!(f, "<p>{}</p>", self.balance.summary())?;
        for (number, how) in &self.spikes {
            writeln!(f, "<p class='spike'>Spike in wave {number}: {how}.</p>")?;
        }
        if !self.balance.waves.is_empty() {
            writeln!(f, "<h2>Wave by wave</h2>\n<p class='note'>Means over the runs that reached each wave.</p>")?;
            writeln!(f, "<div class='charts'>")?;
            MEASURES.iter().try_for_each(|measure| self.chart(f, measure))?;
            writeln!(f, "</div>")?;
            self.table(f)?;
        }
        self.map(f)
    }
}

impl Night<'_> {
    fn class_of(&self, wave: u32) -> &'static str {
        if self.spikes.binary_search_by_key(&wave, |&(number, _)| number).is_ok() { "spike" } else { "" }
    }

    fn chart(&self, f: &mut Formatter, Measure { title, unit, of }: &Measure) -> fmt::Result {
        let waves = &self.balance.waves;
        let top = waves.values().map(of).fold(1.0, f64::max).ceil();
        let slot = PLOT_WIDTH / waves.len() as f64;
        writeln!(f, "<figure><figcaption>{title}</figcaption><svg viewBox='-40 -10 315 138' role='img'>")?;
        for (y, value) in [(0.0, top), (PLOT_HEIGHT / 2.0, top / 2.0), (PLOT_HEIGHT, 0.0)] {
            write!(f, "<line x2='{PLOT_WIDTH}' y1='{y}' y2='{y}'/>")?;
            writeln!(f, "<text x='-4' y='{y}' dy='3' text-anchor='end'>{value}{unit}</text>")?;
        }
        for (index, (&number, wave)) in waves.iter().enumerate() {
            let (middle, width, height) = ((index as f64 + 0.5) * slot, 0.7 * slot, of(wave) / top * PLOT_HEIGHT);
            let (x, y, class) = (middle - width / 2.0, PLOT_HEIGHT - height, self.class_of(number));
            write!(f, "<rect class='{class}' x='{x:.2}' y='{y:.1}' width='{width:.2}' height='{height:.1}'>")?;
            writeln!(f, "<title>Wave {number}: {:.1}{unit}</title></rect>", of(wave))?;
            if index.is_multiple_of(waves.len().div_ceil(MOST_LABELS)) {
                writeln!(f, "<text x='{middle:.1}' y='{PLOT_HEIGHT}' dy='13' text-anchor='middle'>{number}</text>")?;
            }
        }
        writeln!(f, "</svg></figure>")
    }

    fn table(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "<h2>The figures</h2>\n<div class='table'><table>\n<tr><th>wave<th>name<th>reached")?;
        MEASURES.iter().try_for_each(|measure| write!(f, "<th>{}", measure.title))?;
        for (&number, wave) in &self.balance.waves {
            let name = Text(self.level.wave(number).map_or("", |wave| &wave.name));
            write!(f, "\n<tr class='{}'><td>{number}<td>{name}<td>{}", self.class_of(number), wave.reached)?;
            MEASURES.iter().try_for_each(|Measure { of, unit, .. }| write!(f, "<td>{:.1}{unit}", of(wave)))?;
        }
        writeln!(f, "\n</table></div>")
    }

    fn map(&self, f: &mut Formatter) -> fmt::Result {
        let (map, fates) = (&self.level.map, &self.balance.fates);
        let [width, height] = map.size().to_array();
        writeln!(f, "<h2>Where enemies <span class='died'>died</span> and <span class='leaked'>leaked</span></h2>")?;
        writeln!(f, "<p class='note'>Brighter tiles saw more deaths, and wider rings more leaks.</p>")?;
        writeln!(f, "<figure><svg viewBox='0 0 {width} {height}' role='img'>")?;
        write!(f, "<rect class='floor' width='{width}' height='{height}'/>")?;
        for (class, tile) in [("wall", Tile::Wall), ("water", Tile::Water)] {
            write!(f, "<path class='{class}' d='")?;
            for first in map.all_tiles().filter(|&at| map.tile(at) == tile) {
                if first.x == 0 || map.tile(first.with_x(first.x - 1)) != tile {
                    let run = (first.x..width).take_while(|&x| map.tile(first.with_x(x)) == tile).count();
                    write!(f, "M{} {}h{run}v1h-{run}z", first.x, first.y)?;
                }
            }
            writeln!(f, "'/>")?;
        }
        // By the square root, so that one busy tile does not hide the rest.
        let share = |count: u64, most: Option<&u64>| (count as f64 / *most.unwrap_or(&1) as f64).sqrt();
        let (most_died, most_leaked) = (fates.died.values().max(), fates.leaked.values().max());
        for ([x, y], &count) in &fates.died {
            write!(
                f,
                "<rect class='died' x='{x}' y='{y}' width='1' height='1' opacity='{:.2}'>",
                share(count, most_died)
            )?;
            writeln!(f, "<title>{count} died at {x}, {y}</title></rect>")?;
        }
        for named in &self.level.routes {
            write!(f, "<polyline class='route' points='")?;
            named.route.path.iter().try_for_each(|at| write!(f, "{},{} ", at.x, at.y))?;
            writeln!(f, "'><title>{}</title></polyline>", Text(&named.name))?;
        }
        for ([x, y], &count) in &fates.leaked {
            write!(f, "<circle class='leaked' cx='{x}.5' cy='{y}.5' r='{:.2}'>", 0.3 + share(count, most_leaked))?;
            writeln!(f, "<title>{count} leaked at {x}, {y}</title></circle>")?;
        }
        writeln!(f, "</svg></figure>")
    }
}
