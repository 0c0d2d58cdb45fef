"""What the game draws over a map, because it changes: doors, pits, spikes and the sword."""

from math import hypot

from pixels import PALETTE, TILE, Picture, dither, grid, save_sheet, strip, write_png

ARCH = grid("""
    ....56666665....
    ..566555555665..
    .56554000045554.
    .65400000000455.
    5650000000000554
    5540000000000443
    6650000000000554
    5540000000000443
    4430000000000332
    6650000000000554
    5540000000000443
    5540000000000443
    4430000000000332
    6650000000000554
    5540000000000443
    3320000000000221
""")
SWORD = grid("""
    ....y..............
    ....y777777777777..
    yWvWo66666666666677
    ....o555555555555..
    ....o..............
""")
LEDGE = grid("""
    ffffeffffffeffff
    dededddeedddeded
    dddd1ddddd1ddddd
    d1dd11d1dd11dd1d
    11d1111111111d11
    1011101101110110
    0010001000100010
""")
SPIKE_DOWN, SPIKE_READY, SPIKE_UP = strip("""
    ... ... .7.
    ... ... .7.
    ... ... 675
    ... .7. 675
    000 r6r 664
    444 RRR RrR
""")
SHADOW = grid("..dddddddd.. dddddddddddd dddddddddddd ..dddddddd..").recolored("d", "1")


def tile() -> Picture:
    return Picture(TILE, TILE)


def door(is_open: bool) -> Picture:
    picture = tile().paste(ARCH)
    for (x, y), color in ARCH.pixels.items():
        if color == "0" and is_open:
            # Stairs lead up to the light.
            picture.dot(x, y, "bbbbbyyyoyywowWv"[y])
        elif color == "0" and (x in (4, 6, 9, 11) or y in (6, 11)):
            picture.dot(x, y, "W" if y in (6, 11) else "w" if y < 6 else "W" if y < 11 else "v")
    return picture if is_open else picture.box(7, 8, 2, 3, "y").box(7, 10, 2, 1, "o")


def pit(has_ledge: bool) -> Picture:
    picture = tile().box(0, 0, TILE, TILE, "0")
    return picture.paste(LEDGE) if has_ledge else picture


def spikes(spike: Picture) -> Picture:
    plate = tile().box(0, 0, 16, 16, "d").box(0, 0, 15, 15, "R").box(1, 1, 13, 13, "1")
    for x, y in [(2, 0), (10, 0), (6, 2), (2, 4), (10, 4)]:
        plate.paste(spike, x, y)
    return plate


def danger() -> Picture:
    corner = grid("RR R.")
    top = tile().paste(corner, 2, 2).paste(corner.mirrored(), 12, 2)
    for (x, y), color in list(top.pixels.items()):
        top.dot(x, TILE - 1 - y, color)
    return top


def glow(x: int, y: int) -> bytes:
    """Firelight, in dithered bands."""
    light = max(0.0, 1 - hypot(x - 31.5, y - 31.5) / 32) ** 1.5
    return PALETTE["o"].to_bytes(3, "big") + bytes([int(light * 6 + dither(x, y)) * 11])


def make() -> None:
    frames = {
        "door_shut": door(False),
        "door_open": door(True),
        "pit": pit(False),
        "ledge": pit(True),
        "spikes_down": spikes(SPIKE_DOWN),
        "spikes_ready": spikes(SPIKE_READY),
        "spikes_up": spikes(SPIKE_UP),
        "danger": danger(),
        "shadow": tile().paste(SHADOW, 2, 11),
    }
    save_sheet("props", {name: [(picture, 100)] for name, picture in frames.items()}, 9)
    Picture(21, 7).paste(SWORD, 1, 1).outlined().save("sword.png")
    write_png("glow.png", 64, 64, glow)
