"""Renders the sheets in this folder as the pack's PNGs, with the line, light and poses of the game's own rig."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
RIG = HERE.parent / "sprites/rig.svg"
SPRITES = HERE.parents[1] / "data/packs/salt_saint/sprites"
SVG = "http://www.w3.org/2000/svg"
# The outline reaches this far below a figure's feet.
OUTLINE = 6
# A corpse has turned about its feet, so its middle is here, in shares of the canvas. A beast only flips or flattens.
CORPSE_MIDDLES = {"face_up": (-0.37, 0.04), "face_down": (0.37, -0.03)}
BEAST_MIDDLES = {"face_up": (0.0, 0.25), "face_down": (0.0, -0.22)}


def text(element: ElementTree.Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")


def canvas(sprite: ElementTree.Element, pose: str) -> str:
    sides = [int(side) for side in sprite.attrib["data-canvas"].split()]
    width, height = sides[0], sides[-1]
    if pose in CORPSE_MIDDLES:
        across, down = (BEAST_MIDDLES if "beast" in sprite.attrib["class"] else CORPSE_MIDDLES)[pose]
        left, top = (across - 0.5) * width, (down - 0.5) * height
    elif "data-centred" in sprite.attrib:
        left, top = -width / 2, -height / 2
    else:
        left, top = -width / 2, OUTLINE - height
    return f'width="{width}" height="{height}" viewBox="{left} {top} {width} {height}"'


def render(drawing: str, to: Path) -> None:
    png = subprocess.run(
        ["resvg", "--resources-dir", HERE, "-", "-c"], input=drawing.encode(), stdout=subprocess.PIPE, check=True
    )
    subprocess.run(
        ["pngquant", "--nofs", "--strip", "--speed=1", "--posterize=2", "--force", "--output", to, "28", "-"],
        input=png.stdout,
        check=True,
    )


def main() -> None:
    ElementTree.register_namespace("", SVG)
    rig = ElementTree.parse(RIG).getroot()
    sheets = [ElementTree.parse(path).getroot() for path in sorted(HERE.glob("*.svg"))]
    parts = "".join(text(defs) for sheet in [rig, *sheets] for defs in sheet.findall(f"{{{SVG}}}defs"))
    poses = {style.attrib["id"]: text(style) for style in rig.findall(f"{{{SVG}}}style")}
    for sprite in (sprite for sheet in sheets for sprite in sheet.findall(f"{{{SVG}}}g")):
        for pose in sprite.get("data-poses", "").split() or [""]:
            drawing = f'<svg xmlns="{SVG}" {canvas(sprite, pose)}>{parts}{poses.get(pose, "")}{text(sprite)}</svg>'
            render(drawing, SPRITES / ".".join(filter(None, [sprite.attrib["id"], pose, "png"])))


if __name__ == "__main__":
    main()
