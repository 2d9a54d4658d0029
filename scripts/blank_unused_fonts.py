"""Zeroes the fonts that the game never shows, in its wasm: blank_unused_fonts.py FONT_FOLDER WASM.

egui-miniquad turns egui's default fonts on, with no way to turn them off, and they would be 0.7 MB of the
download. src/app/tools/egui_host/theme.rs replaces them before egui reads any font.
"""

import sys
from pathlib import Path


def main(fonts: Path, wasm: Path) -> None:
    program = wasm.read_bytes()
    for path in fonts.glob("*.ttf"):
        font = path.read_bytes()
        program = program.replace(font, bytes(len(font)))
    wasm.write_bytes(program)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
