"""The logo, the frames of the menus, and the dawn at the end."""

from itertools import product
from math import hypot, sin
from random import Random

import actors
import props
from pixels import Picture, dither, grid, strip

WIDTH, HEIGHT = 256, 144

LETTERS = strip("""
    ..######. #######.. ####.#### #######.. ##########
    .###..### .###.###. .###..##. .###.###. ##.####.##
    ###....## .###..### .###..##. .###..### #..####..#
    ###...... .###..### ..###.##. .###..### ...####...
    ###...... .###.###. ..#####.. .###.###. ...####...
    ###...... .######.. ...###... .######.. ...####...
    ###...... .###.###. ...###... .###..... ...####...
    ###.....# .###..##. ...###... .###..... ...####...
    .###...## .###..### ...###... .###..... ...####...
    ..######. #####..## ..#####.. #####.... ..######..
""")
# A frame's border is three pixels wide: `a` is its lit edge, `b` its face and `c` its shade.
FRAME = grid("""
    .000000.
    0aaaaaa0
    0abbbbc0
    0abbbbc0
    0abbbbc0
    0abbbbc0
    0cccccc0
    .000000.
""")


def logo() -> Picture:
    """The name, over a sword that is longer than it."""
    word, left = Picture(150, 32), 26
    for letter in LETTERS:
        for (x, y), (dx, dy) in product(letter.pixels, product(range(2), repeat=2)):
            row = 2 * y + dy
            word.dot(left + 2 * x + dx, 3 + row, "v")
        for (x, y), (dx, dy) in product(letter.pixels, product(range(2), repeat=2)):
            column, row = left + 2 * x + dx, 2 * y + dy
            word.dot(column, 1 + row, "byyoW"[min(4, int(row / 5.4 + dither(column, row)))])
        left += 2 * letter.width + 2

    sword = Picture(150, 32).box(20, 26, 122, 1, "7").box(20, 27, 128, 1, "6")
    sword.box(20, 28, 122, 1, "5").box(142, 26, 3, 1, "7")
    sword.paste(grid("""
        ..............yy.
        ...............yo
        yyy.WvWvWvWvWv.yo
        ybyoWvWvWvWvWvoyo
        ooo.vvvvvvvvvv.yo
        ...............yo
        ..............oo.
    """), 3, 24)
    return word.paste(sword).outlined()


def dawn() -> Picture:
    picture, random = Picture(WIDTH, HEIGHT), Random(1)
    sky = "1223RRroy"
    for x, y in product(range(WIDTH), range(HEIGHT)):
        from_sun = hypot((x - 176) * 0.36, y - 112)
        warmth = max(0.0, 1 - from_sun / 112) ** 1.35 * (len(sky) - 1)
        picture.dot(x, y, sky[int(warmth + dither(x, y) * 0.6 + 0.2)])
        if hypot(x - 176, y - 108) < 13:
            picture.dot(x, y, "b")
    for _ in range(70):
        x, y = random.randrange(WIDTH), int(random.random() ** 2 * 50)
        # The middle is for the words.
        if abs(x - WIDTH / 2) > 68 or y < 8:
            picture.dot(x, y, random.choice("4456"))

    def ridge(x: int, level: int, swell: float, phase: float) -> int:
        return round(level + swell * (sin(x / 31 + phase) + 0.4 * sin(x / 11 + 2 * phase)))

    for x in range(WIDTH):
        picture.box(x, ridge(x, 108, 5, 2.2), 1, HEIGHT, "3")
        picture.box(x, ridge(x, 119, 4, 5.0), 1, HEIGHT, "2")
        knoll = round(113 + ((x - 50) / 30) ** 2)
        picture.box(x, knoll, 1, HEIGHT, "1").box(x, knoll, 1, 2, "G").dot(x, knoll, "g")
        if random.random() < 0.25:
            picture.dot(x, knoll - 1, "G")

    mound = Picture(34, 26)
    for x, y in product(range(34), range(26)):
        if hypot((x - 16.5) / 16, (y - 25) / 24) < 1:
            mound.dot(x, y, "2" if y % 4 == 0 or (x + y // 4 * 3) % 7 == 0 else "3")
    picture.paste(mound.outlined("1"), 12, 89).paste(props.ARCH, 21, 99)
    picture.paste(actors.pose(actors.HERO[2], actors.LEGS[0]), 50, 97)

    # The sword stands in the ground at last.
    planted = Picture(7, 18)
    for (x, y), color in props.SWORD.pixels.items():
        planted.dot(y + 1, x + 1, color)
    return picture.paste(planted.outlined(), 71, 97)


def make() -> None:
    logo().save("logo.png")
    dawn().save("dawn.png")
    for name, shades in {"panel": "312", "button": "432", "focused": "byo"}.items():
        FRAME.recolored("abc", shades).save(f"{name}.png")
