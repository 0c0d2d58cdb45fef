"""A pixel font, as a TrueType file. At a size of 8, each of its squares is a pixel."""

import struct
from itertools import accumulate, groupby

from pixels import ASSETS, Picture, strip

UNIT = 128
ASCENT, DESCENT = 8, 2

# Seven rows stand on the baseline, and any others hang below it.
STRIPS = {
    "ABCDEFGHIJKLM": """
        .##. ###. .##. ###. #### #### .##. #..# ### ...# #..# #... #...#
        #..# #..# #..# #..# #... #... #..# #..# .#. ...# #..# #... ##.##
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... #.#.#
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
        #..# #..# #... #..# #... #... #..# #..# .#. ...# #.#. #... #...#
        #..# #..# #..# #..# #... #... #..# #..# .#. #..# #..# #... #...#
        #..# ###. .##. ###. #### #... .### #..# ### .##. #..# #### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #...# .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# ####
        ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# #...# #...# ...#
        ##..# #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ..#.
        #.#.# #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .#..
        #..## #..# #... #..# #.#. ...# ..#.. #..# .#.#. #.#.# .#.#. ..#.. #...
        #..## #..# #... #.#. #..# ...# ..#.. #..# .#.#. ##.## #...# ..#.. #...
        #...# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. ####
    """,
    "abcdefghijklm": """
        .... #... ... ...# .... .## .... #... # .# #... #. .....
        .... #... ... ...# .... #.. .... #... . .. #... #. .....
        .##. ###. .## .### .##. ### .### ###. # .# #..# #. ####.
        ...# #..# #.. #..# #..# #.. #..# #..# # .# #.#. #. #.#.#
        .### #..# #.. #..# #### #.. #..# #..# # .# ##.. #. #.#.#
        #..# #..# #.. #..# #... #.. #..# #..# # .# #.#. #. #.#.#
        .### ###. .## .### .### #.. .### #..# # .# #..# .# #.#.#
        .... .... ... .... .... ... ...# .... . .# .... .. .....
        .... .... ... .... .... ... .##. .... . #. .... .. .....
    """,
    "nopqrstuvwxyz": """
        .... .... .... .... ... .... ... .... ..... ..... ... .... ....
        .... .... .... .... ... .... #.. .... ..... ..... ... .... ....
        ###. .##. ###. .### #.# .### ### #..# #...# #...# #.# #..# ####
        #..# #..# #..# #..# ##. #... #.. #..# #...# #.#.# #.# #..# ...#
        #..# #..# #..# #..# #.. .##. #.. #..# .#.#. #.#.# .#. #..# .##.
        #..# #..# #..# #..# #.. ...# #.. #..# .#.#. #.#.# #.# #..# #...
        #..# .##. ###. .### #.. ###. .## .### ..#.. .#.#. #.# .### ####
        .... .... #... ...# ... .... ... .... ..... ..... ... ...# ....
        .... .... #... ...# ... .... ... .... ..... ..... ... .##. ....
    """,
    "0123456789%?!": """
        .##. ..#. .##. ###. #..# #### .##. #### .##. .##. ##..# ###. #
        #..# .##. #..# ...# #..# #... #... ...# #..# #..# ##..# ...# #
        #..# ..#. ...# ...# #..# ###. ###. ...# #..# #..# ...#. ...# #
        #..# ..#. ..#. .##. #### ...# #..# ..#. .##. .### ..#.. .##. #
        #..# ..#. .#.. ...# ...# ...# #..# ..#. #..# ...# .#... .#.. #
        #..# ..#. #... ...# ...# #..# #..# .#.. #..# ...# #..## .... .
        .##. .### #### ###. ...# .##. .##. .#.. .##. .##. #..## .#.. #
    """,
    " .,:;'`\"-+/()_<>": """
        .. . .. . .. # #. #.# ... ..... ..# .# #. .... ... ...
        .. . .. . .. # .# #.# ... ..#.. ..# #. .# .... ..# #..
        .. . .. . .. . .. ... ... ..#.. .#. #. .# .... .#. .#.
        .. . .. # .# . .. ... ### ##### .#. #. .# .... #.. ..#
        .. . .. . .. . .. ... ... ..#.. .#. #. .# .... .#. .#.
        .. . .. . .. . .. ... ... ..#.. #.. #. .# .... ..# #..
        .. # .# # .# . .. ... ... ..... #.. .# #. #### ... ...
        .. . #. . #. . .. ... ... ..... ... .. .. .... ... ...
    """,
    "←↑→↓↺↻★✓": """
        ....... ...#... ....... ...#... #.###.. ..###.# ...#... ......
        ..#.... ..###.. ....#.. ...#... ##...#. .#...## ...#... .....#
        .##.... .#####. ....##. ...#... ###...# #...### ####### ....##
        ####### ...#... ####### ...#... ......# #...... .#####. #..##.
        .##.... ...#... ....##. .#####. ......# #...... ..###.. ####..
        ..#.... ...#... ....#.. ..###.. .#...#. .#...#. .##.##. .##...
        ....... ...#... ....... ...#... ..###.. ..###.. .#...#. ......
    """,
}
GLYPHS: dict[str, Picture] = dict(
    sorted(pair for row, text in STRIPS.items() for pair in zip(row, strip(text), strict=True))
)


def shorts(*numbers: int) -> bytes:
    return b"".join(struct.pack(">H", number & 0xFFFF) for number in numbers)


def outline(glyph: Picture) -> bytes:
    """A rectangle for each run of squares in a row."""
    points: list[tuple[int, int]] = []
    for y in range(glyph.height):
        for is_ink, run in groupby(range(glyph.width), lambda x: (x, y) in glyph.pixels):
            columns = list(run)
            left, right, top = columns[0] * UNIT, (columns[-1] + 1) * UNIT, (7 - y) * UNIT
            if is_ink:
                points += [(left, top), (right, top), (right, top - UNIT), (left, top - UNIT)]
    if not points:
        return b""
    xs, ys = zip(*points)
    steps = [b - a for axis in (xs, ys) for a, b in zip((0, *axis), axis)]
    header = shorts(len(points) // 4, min(xs), min(ys), max(xs), max(ys))
    return header + shorts(*range(3, len(points), 4), 0) + b"\1" * len(points) + shorts(*steps)


def checksum(data: bytes) -> int:
    return sum(word for (word,) in struct.iter_unpack(">I", data)) & 0xFFFFFFFF


def make() -> None:
    # Glyph 0 stands for a character that the font lacks.
    glyphs = [GLYPHS["?"], *GLYPHS.values()]
    outlines = [outline(glyph) for glyph in glyphs]
    top, bottom, widest = ASCENT * UNIT, -DESCENT * UNIT, 8 * UNIT
    ranges = b"".join(struct.pack(">III", ord(c), ord(c), i) for i, c in enumerate(GLYPHS, 1))
    name = "Crypt".encode("utf-16-be")
    tables = {
        b"cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(ranges), 0, len(GLYPHS))
        + ranges,
        b"glyf": b"".join(outlines),
        b"head": shorts(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 1, 8 * UNIT, *[0] * 8)
        + shorts(0, bottom, widest, top, 0, 8, 2, 0, 0),
        b"hhea": shorts(1, 0, top, bottom, 0, widest, 0, 0, widest, 1, *[0] * 7, len(glyphs)),
        b"hmtx": b"".join(shorts((glyph.width + 1) * UNIT, 0) for glyph in glyphs),
        b"loca": shorts(0, *accumulate(len(data) // 2 for data in outlines)),
        b"maxp": shorts(1, 0, len(glyphs), 128, 32, 0, 0, 2, *[0] * 8),
        b"name": shorts(0, 1, 18, 3, 1, 0x409, 4, len(name), 0) + name,
    }
    directory, body = shorts(1, 0, len(tables), 128, 3, 0), b""
    for tag, data in tables.items():
        padded = data + bytes(-len(data) % 4)
        offset = 12 + 16 * len(tables) + len(body)
        directory += tag + struct.pack(">III", checksum(padded), offset, len(data))
        body += padded
    (ASSETS / "font.ttf").write_bytes(directory + body)
