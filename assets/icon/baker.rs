//! Draws the page's icon for the window, and links it into the program on Windows.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use std::{env, fs, path::Path};

use crate::Fallible;

pub const DRAWING: &str = "assets/web/icon.svg";
const WINDOW_SIDES: [u32; 3] = [16, 32, 64];
const EXPLORER_SIDES: [u32; 6] = [16, 24, 32, 48, 64, 256];

pub fn bake(out: &Path) -> Fallible<()> {
    let drawing = Tree::from_data(&fs::read(DRAWING)?, &Options::default(), &Resolvers::default())?;
    for side in WINDOW_SIDES {
        fs::write(out.join(format!("icon-{side}.rgba")), rgba(&drawing, side)?)?;
    }
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let file = out.join("icon.ico");
        fs::write(&file, ico(&drawing)?)?;
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon(&file.to_string_lossy());
        resource.set("ProductName", "Graveyard Shift").set("FileDescription", "Graveyard Shift");
        // Not an error, or `cargo check` for Windows would need its resource compiler.
        if let Err(cause) = resource.compile() {
            println!("cargo::warning=the program gets no icon, since the resource compiler failed: {cause}");
        }
    }
    Ok(())
}

fn rgba(drawing: &Tree, side: u32) -> Fallible<Vec<u8>> {
    let mut canvas = Pixmap::new(side, side).ok_or("the icon has no size")?;
    let scale = side as f32 / drawing.size().width();
    resvg::render(drawing, Transform::from_scale(scale, scale), &mut canvas.as_mut());
    let pixels = canvas.pixels().iter().map(|pixel| pixel.demultiply());
    Ok(pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect())
}

fn ico(drawing: &Tree) -> Fallible<Vec<u8>> {
    let mut icons = ico::IconDir::new(ico::ResourceType::Icon);
    for side in EXPLORER_SIDES {
        icons.add_entry(ico::IconDirEntry::encode(&ico::IconImage::from_rgba_data(side, side, rgba(drawing, side)?))?);
    }
    let mut file = Vec::new();
    icons.write(&mut file)?;
    Ok(file)
}
