"""Copies a Windows program, marked as one that opens no console: mark_as_windowed.py PROGRAM COPY.

The linker would change the same field, but only after optimising the whole game a second time.
"""

import struct
import sys
from pathlib import Path

PE_HEADER_POINTER = 0x3C
SUBSYSTEM_IN_PE_HEADER = 92
WINDOWED, CONSOLE = 2, 3


def main(original: Path, copy: Path) -> None:
    program = bytearray(original.read_bytes())
    (header,) = struct.unpack_from("<I", program, PE_HEADER_POINTER)
    field = header + SUBSYSTEM_IN_PE_HEADER
    if not program.startswith(b"PE\0\0", header) or program[field] != CONSOLE:
        sys.exit(f"{original} is not a console program for Windows")
    program[field] = WINDOWED
    copy.write_bytes(program)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
