"""The tiles, in the order of `assets/levels/tiles.tsx`, and the far cliffs."""

from collections.abc import Callable
from itertools import product
from random import Random

import cast
from pixels import TILE, Picture, grid, pack

CRACKS = grid("""
    EEEEEEEAEEEEEEEA
    EDDDDDDADDDDDDCA
    EDDDDDAEDDDDDDCA
    EDDDDDAEDDDDAAAA
    AAADDAEDDDDAEECA
    EEEAAADDDDAEDDCA
    EDDEEEADDAEDDDCA
    EDDDDDEAAEDDDDCA
    EDDDDDDAEDDDDDCA
    EDDDDDAEADDDDDCA
    EDDAAAEDEAAADDCA
    AAAEEEDDDEEEAAAA
    EEEDDDDDDDDAEECA
    EDDDDDDDDDAEDDCA
    ECCCCCCCCCACCCCA
    AAAAAAAAAAAAAAAA
""")
PLANK = grid("""
    wwwwwwwwwwwwwwwv
    WWWWWWWWWWWWWWWv
    W6WWWWWWWWWWW6Wv
    vvvvvvvvvvvvvvvv
    ..vWv......vWv..
    ...v........v...
""")
SPIKE = grid("..7. ..7. .675 .675 .665 6654 6554 5544")
TUFT = grid("..L...... L.L..L..L gLg.Lg.Lg .ggLgg.gg")


def speckled(ground: str, specks: str, seed: int) -> Picture:
    picture, random = Picture(TILE, TILE).box(0, 0, TILE, TILE, ground), Random(seed)
    for color in specks:
        picture.box(random.randrange(14), random.randrange(16), random.randint(2, 4), 1, color)
    return picture


def rock(open_sides: int) -> Picture:
    """Its bits say which sides face the air: 1 is the top, and they go on clockwise."""
    picture = speckled("B", "AACAC", open_sides)
    if open_sides & 2:
        picture.box(14, 0, 1, 16, "C").box(15, 0, 1, 16, "A")
    if open_sides & 8:
        picture.box(1, 0, 1, 16, "C").box(0, 0, 1, 16, "A")
    if open_sides & 4:
        picture.box(0, 14, 16, 2, "A")
    return crusted(picture, lambda _: 0) if open_sides & 1 else picture


def crusted(picture: Picture, top: Callable[[int], int]) -> Picture:
    """Cut off above a line, with a sunlit crust below that."""
    result = Picture(TILE, TILE)
    for (x, y), color in picture.pixels.items():
        crust = "EDDC" + "C" * (x % 5 < 2)
        if (depth := y - top(x)) >= 0:
            result.dot(x, y, crust[depth] if depth < len(crust) else color)
    return result


def spikes() -> Picture:
    picture = Picture(TILE, TILE)
    for left in range(0, TILE, 4):
        picture.paste(SPIKE, left, 8)
    return picture


def cliffs() -> Picture:
    picture, random = Picture(320, 260), Random(7)
    for color, base in [("J", 40), ("K", 90)]:
        left = 0
        while left < picture.width:
            width = random.choice([24, 32, 48])
            picture.box(left, base + random.randrange(4) * 10, width, picture.height, color)
            left += width
    for y, x in product(range(136, 260, 14), range(0, 320, 40)):
        picture.box(x + random.randrange(20), y, random.randint(8, 20), 1, "J")
    return picture


def make() -> None:
    tops: list[Callable[[int], int]] = [
        lambda x: 15 - x, lambda x: x,
        lambda x: 15 - x // 2, lambda x: 7 - x // 2, lambda x: x // 2, lambda x: 8 + x // 2,
    ]
    beam = speckled("H", "II", 3).box(5, 0, 6, 16, "A").box(6, 0, 2, 16, "v")
    tiles = [rock(sides) for sides in range(16)]
    tiles += [crusted(rock(0), top) for top in tops]
    tiles += [CRACKS, Picture(TILE, TILE).paste(PLANK)]
    tiles += [spikes(), speckled("H", "III", 1), beam, Picture(TILE, TILE).paste(TUFT, 3, 12)]
    # Objects are placed as tiles, so that Tiled shows them.
    tiles += [cast.miner(cast.STAND), cast.beetle(0), cast.framed(cast.BAT_ASLEEP, 0)]
    tiles += [cast.PROPS[name] for name in ("gem", "crate", "lantern", "cart", "sign")]
    pack(tiles, 6).save("levels/tiles.png")
    cliffs().save("levels/cliffs.png")
