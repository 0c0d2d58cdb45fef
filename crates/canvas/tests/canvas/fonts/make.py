"""Makes the fonts in this folder, but for the three of `character_maps.rs`, and `shaped.txt`.

It needs Debian's fonts-noto-core, fonts-noto-color-emoji, libharfbuzz-bin and python3-fonttools.
The `noto-` files are subsets of Noto's fonts, under the licence in OFL.txt. The others are our own.
"""

import json
import subprocess

from fontTools import subset
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

NOTO = "/usr/share/fonts/truetype/noto/"
SAMPLES = {
    "latin": ("NotoSans-Regular", ["office affine To AV", "q\u0323\u0308 x\u0301 Vie\u0323\u0302t"]),
    "arabic": ("NotoSansArabic-Regular", ["السلام عليكم", "بِسْمِ اللّٰهِ", "می\u200cخواهم", "الوقت"]),
    "hebrew": ("NotoSansHebrew-Regular", ["שָׁלוֹם עוֹלָם", "אבג דהו"]),
    "devanagari": ("NotoSansDevanagari-Regular", ["नमस्ते दुनिया", "क्षत्रिय कीर्ति हिन्दी"]),
    "thai": ("NotoSansThai-Regular", ["น้ำที่ปู่ให้", "สวัสดี"]),
    "emoji": ("NotoColorEmoji", ["🍎👩\u200d🚀🇫🇷", "❤\ufe0f1\ufe0f\u20e3"]),
}


def noto():
    rows = []
    for name, (source, texts) in SAMPLES.items():
        font = TTFont(f"{NOTO}{source}.ttf", recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 4, 7, 13, 14]))
        # The shaper splits the Thai vowel AM into these two.
        cutter.populate(text="".join(texts) + " \u0e4d\u0e32")
        cutter.subset(font)
        file, em = f"noto-{name}.ttf", font["head"].unitsPerEm
        font.save(file)
        for text in texts:
            command = ["hb-shape", "--no-glyph-names", "--remove-default-ignorables", "-O", "json", file, text]
            x, places = 0, []
            for glyph in json.loads(subprocess.check_output(command)):
                if glyph["g"] != font.getGlyphID(font.getBestCmap()[32]):
                    places.append(f"{glyph['g']},{x + glyph['dx']},{glyph['dy']}")
                x += glyph["ax"]
            rows.append(f"{file}\t{text}\t{em}\t{x}\t{' '.join(places)}\n")
    with open("shaped.txt", "w") as file:
        file.writelines(rows)


def blocks(widths, characters):
    """An em is 100 units. Each glyph is a block, 80 high, that is given its left and right edges."""
    builder = FontBuilder(100)
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for name, (left, right) in widths.items():
        pen = TTGlyphPen(None)
        pen.moveTo((left, 0))
        for corner in [(left, 80), (right, 80), (right, 0)]:
            pen.lineTo(corner)
        pen.closePath()
        glyphs[name] = pen.glyph()
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(key): name for key, name in characters.items()})
    builder.setupGlyf(glyphs)
    edges = {".notdef": (0, 0), **widths}
    builder.setupHorizontalMetrics({name: (right, left) for name, (left, right) in edges.items()})
    builder.setupHorizontalHeader(ascent=80, descent=-20)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Thin"})
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    return builder


def variable():
    """Its `I` is a tenth of its weight wide, and its default is 100."""
    builder = blocks({"I": (0, 10)}, {"I": "I"})
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    wider = [(0, 0), (0, 0), (80, 0), (80, 0), (0, 0), (80, 0), (0, 0), (0, 0)]
    builder.setupGvar({"I": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    builder.save("variable.ttf")


def colored():
    """Red beside blue as layers, a gradient between them, and red with its right half cut away."""
    shapes = {"left": (0, 40), "right": (40, 80), "layers": (0, 80), "fade": (0, 80), "cut": (0, 80)}
    builder = blocks(shapes, {"🟥": "layers", "🟦": "fade", "🟧": "cut"})
    fill = lambda glyph, paint: {"Format": 10, "Glyph": glyph, "Paint": paint}
    red = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
    stops = {"ColorStop": [(0, 0), (1, 1)]}
    fade = {"Format": 4, "ColorLine": stops, "x0": 0, "y0": 0, "x1": 80, "y1": 0, "x2": 0, "y2": 80}
    moved = {"Format": 14, "dx": 40, "dy": 0, "Paint": fill("left", red)}
    cut = {"Format": 32, "CompositeMode": "DEST_OUT", "SourcePaint": moved, "BackdropPaint": fill("cut", red)}
    paints = {"layers": [("left", 0), ("right", 1)], "fade": fill("fade", fade), "cut": cut}
    builder.font["COLR"] = buildCOLR(paints, glyphMap=builder.font.getReverseGlyphMap())
    builder.font["CPAL"] = buildCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    builder.save("colored.ttf")


noto()
variable()
colored()
