"""Zeroes the fonts that the game never shows, in its wasm: blank_unused_fonts.py FONT_FOLDER WASM.

egui-miniquad turns egui's default fonts on, with no way to turn them off, and these three would be 0.6 MB of the
download. src/app/tools/egui_host/theme.rs drops them before egui reads any font.
"""

import sys
from pathlib import Path

UNUSED = ["NotoEmoji-Regular.ttf", "Ubuntu-Light.ttf", "emoji-icon-font.ttf"]


def main(fonts: Path, wasm: Path) -> None:
    program = wasm.read_bytes()
    for name in UNUSED:
        font = (fonts / name).read_bytes()
        program = program.replace(font, bytes(len(font)))
    wasm.write_bytes(program)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
