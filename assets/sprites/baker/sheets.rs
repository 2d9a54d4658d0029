//! Turns sheets of SVG into pictures: one for each top-level group, in each of its poses.

use crate::Fallible;
use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{Options, Resolvers, Tree};
use std::{fs, path::Path};

/// The palette, the filters, the shared parts and the poses, which every sheet can use.
const RIG: &str = "rig.svg";

/// One sprite. Its fields end up in the generated `Sprite`, which says what they mean.
pub struct Picture {
    pub name: String,
    pub pixels: Pixmap,
    pub pivot: [f32; 2],
    pub mount: [f32; 2],
    pub radius: f32,
    /// Cut off square, as a tile is, so its edge must not fade when the texture is filtered.
    pub clipped: bool,
    /// A gradient, which keeps all its colours, or it would show bands.
    pub exact: bool,
    /// For the head of a branch: the tower on whose last base it stands.
    pub family: Option<String>,
}

pub fn draw_all(folder: &Path) -> Fallible<Vec<Picture>> {
    let rig_text = fs::read_to_string(folder.join(RIG))?;
    let rig = Document::parse(&rig_text).map_err(|error| format!("{RIG}: {error}"))?;
    let mut pictures = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "svg") && !path.ends_with(RIG) {
            let sheet = draw_sheet(&fs::read_to_string(&path)?, &rig);
            pictures.extend(sheet.map_err(|error| format!("{}: {error}", path.display()))?);
        }
    }
    Ok(pictures)
}

fn draw_sheet(text: &str, rig: &Document) -> Fallible<Vec<Picture>> {
    let sheet = Document::parse(text)?;
    let defs: String = top_level(rig, "defs").chain(top_level(&sheet, "defs")).map(source).collect();
    let mut pictures = Vec::new();
    for group in top_level(&sheet, "g") {
        let id = group.attribute("id").ok_or("a top-level group has no id")?;
        for pose in poses(group, rig).map_err(|error| format!("{id}: {error}"))? {
            let name = match pose.and_then(|pose| pose.attribute("id")) {
                Some(pose) => format!("{id}.{pose}"),
                None => id.to_owned(),
            };
            let picture = draw(&name, group, pose, &defs).map_err(|error| format!("{name}: {error}"))?;
            pictures.extend(numbers(group, "data-pale")?.map(|[gain]| pale(&picture, gain)));
            pictures.push(picture);
        }
    }
    Ok(pictures)
}

/// A copy in light greys, which a theme can tint to any colour.
fn pale(picture: &Picture, gain: f32) -> Picture {
    let mut pixels = picture.pixels.clone();
    for pixel in pixels.data_mut().as_chunks_mut().0 {
        let [_, green, _, alpha] = *pixel;
        let grey = ((f32::from(green) * gain) as u8).min(alpha);
        *pixel = [grey, grey, grey, alpha];
    }
    Picture { name: format!("pale_{}", picture.name), pixels, family: None, ..*picture }
}

/// The rig's style sheets in the set that the group asks for, or one `None` for a still picture.
fn poses<'a>(group: Node, rig: &'a Document) -> Fallible<Vec<Option<Node<'a, 'a>>>> {
    let Some(set) = group.attribute("data-poses") else { return Ok(vec![None]) };
    let in_set = |style: &Node| style.attribute("class") == Some(set);
    let poses: Vec<_> = top_level(rig, "style").filter(in_set).map(Some).collect();
    if poses.is_empty() { Err(format!("{RIG} has no poses of class `{set}`").into()) } else { Ok(poses) }
}

fn draw(name: &str, group: Node, pose: Option<Node>, defs: &str) -> Fallible<Picture> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96">{defs}{}{}</svg>"#,
        pose.map_or("", source),
        source(group)
    );
    check_links(&svg)?;
    let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default())?;
    let clip = numbers(group, "data-clip")?;
    let area = match clip {
        Some([x, y, width, height]) => IntRect::from_xywh(x as i32, y as i32, width as u32, height as u32),
        None => tree.root().abs_layer_bounding_box().and_then(|bounds| bounds.to_rect().round_out()),
    };
    let area = area.ok_or("it has no size")?;
    let mut canvas = Pixmap::new(area.width(), area.height()).ok_or("it is too large")?;
    let corner = [area.x() as f32, area.y() as f32];
    resvg::render(&tree, Transform::from_translate(-corner[0], -corner[1]), &mut canvas.as_mut());

    let kept = if clip.is_some() { Some(area.size().to_int_rect(0, 0)) } else { painted_area(&canvas) };
    let kept = kept.ok_or("it draws nothing")?;
    let pivot = match pose.and_then(|pose| pose.attribute("data-pivot")) {
        Some("centre") => [kept.width() as f32 / 2.0, kept.height() as f32 / 2.0],
        Some(other) => return Err(format!("data-pivot is `{other}`, not `centre`").into()),
        None => [0.0 - corner[0] - kept.x() as f32, 0.0 - corner[1] - kept.y() as f32],
    };
    Ok(Picture {
        name: name.to_owned(),
        pixels: canvas.clone_rect(kept).ok_or("it draws nothing")?,
        pivot,
        mount: numbers(group, "data-mount")?.unwrap_or_default(),
        radius: numbers(group, "data-radius")?.map_or(0.0, |[radius]| radius),
        clipped: clip.is_some(),
        exact: group.has_attribute("data-exact"),
        family: group.attribute("data-family").map(str::to_owned),
    })
}

/// resvg skips a `<use>` that leads nowhere, which would leave a hole in the picture and no word of it.
fn check_links(svg: &str) -> Fallible<()> {
    let mut targets = svg.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next());
    match targets.find(|id| !svg.contains(&format!("id=\"{id}\""))) {
        Some(id) => Err(format!("#{id} is not in the <defs> of this sheet or of {RIG}").into()),
        None => Ok(()),
    }
}

/// The smallest rectangle that holds every pixel that is not clear.
fn painted_area(canvas: &Pixmap) -> Option<IntRect> {
    let (mut left, mut top, mut right, mut bottom) = (i32::MAX, i32::MAX, 0, 0);
    for (y, row) in (0..).zip(canvas.pixels().chunks(canvas.width() as usize)) {
        if let Some(first) = row.iter().position(|pixel| pixel.alpha() > 0) {
            let last = row.iter().rposition(|pixel| pixel.alpha() > 0)?;
            (left, right) = (left.min(first as i32), right.max(last as i32 + 1));
            (top, bottom) = (top.min(y), y + 1);
        }
    }
    IntRect::from_ltrb(left, top, right, bottom)
}

fn numbers<const N: usize>(group: Node, attribute: &str) -> Fallible<Option<[f32; N]>> {
    let Some(text) = group.attribute(attribute) else { return Ok(None) };
    let parsed: Option<Vec<f32>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    let numbers = parsed.and_then(|numbers| numbers.try_into().ok());
    Ok(Some(numbers.ok_or_else(|| format!("{attribute} is `{text}`, not {N} numbers"))?))
}

fn top_level<'a>(document: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.root_element().children().filter(move |node| node.has_tag_name(tag))
}

fn source<'a>(node: Node<'a, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}
