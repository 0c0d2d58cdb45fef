"""The textures of the models. Each repeats."""

from collections.abc import Callable
from math import sqrt

from files import sample, write_png
from vectors import WHITE, Vec, chance, mix, noise, ramp, rgb, unit


def write_relief(name: str, side: int, shade: Callable[[float, float], Vec]) -> None:
    """Writes a texture and its normal map. `shade` gives a height in texels, then a colour."""
    rows = sample(side, side, shade)

    def normal(x: int, y: int) -> Vec:
        across = rows[y][x - 1][0] - rows[y][(x + 1) % side][0]
        up = rows[(y + 1) % side][x][0] - rows[y - 1][x][0]
        return mix(unit((across, up, 2.0)), WHITE, 0.5)

    normals = [[normal(x, y) for x in range(side)] for y in range(side)]
    write_png(f"textures/{name}.png", [[texel[1:] for texel in row] for row in rows], 4)
    write_png(f"textures/{name}_normal.png", normals, 8)


def stone(u: float, v: float) -> Vec:
    """Courses of dressed blocks, in grey for a material to tint."""
    course, y = divmod(v * 8, 1)
    block, x = divmod((u * 4 + course / 2) % 4, 1)
    face = ramp(0.0, 0.09, min(2 * x, 2 - 2 * x, y, 1 - y))
    grain = noise(u, v, 16, 16)
    tone = 0.76 + 0.14 * chance(int(block), int(course)) + 0.14 * grain
    return (1.1 * face + 2.2 * grain, tone * (0.78 + 0.22 * face))


def paving(u: float, v: float) -> Vec:
    """Octagons of limestone, with glazed squares between them."""
    (column, x), (row, y) = divmod(u * 3, 1), divmod(v * 3, 1)
    x, y = abs(x - 0.5), abs(y - 0.5)
    corner = (x + y - 0.77) / sqrt(2)
    face = ramp(0.002, 0.022, corner if corner > 0 else min(-corner, 0.5 - x, 0.5 - y))
    grain = noise(u, v, 12, 12)
    slab = mix(rgb(0xF4E4C8), rgb(0xD8B898), 0.6 * chance(int(column), int(row)) + 0.5 * grain)
    return (face + grain, *mix(rgb(0x94806C), rgb(0x1F6470) if corner > 0 else slab, face))


def star(u: float, v: float) -> float:
    """How far outside the nearest of a grid of eight-pointed stars, which touch at their tips."""
    x, y = abs(u % 1 - 0.5), abs(v % 1 - 0.5)
    return min(max(x, y), (x + y) / sqrt(2)) - sqrt(2) / 4


def mosaic(u: float, v: float) -> Vec:
    edge = star(u, v)
    glaze = (
        rgb(0x173C86) if edge > 0 else mix(rgb(0xE8A93C), rgb(0x1C9C9C), ramp(-0.23, -0.21, edge))
    )
    face = ramp(0.018, 0.036, abs(edge))
    return (0.7 * face, *mix(rgb(0xF0E6D2), glaze, face))


def lattice(u: float, v: float) -> Vec:
    return (0.1 + 0.9 * ramp(0.03, 0.06, abs(star(u, v))),)


def water(u: float, v: float) -> Vec:
    ripple = noise(u, v, 6, 6, 2)
    return (1.6 * ripple, *mix(rgb(0x0E6478), rgb(0x28909C), ripple))


def planks(u: float, v: float) -> Vec:
    plank, x = divmod(u * 5, 1)
    face, grain = ramp(0.0, 0.1, min(x, 1 - x)), noise(u, v, 30, 2, 2)
    tone = 0.68 + 0.16 * chance(int(plank), 0) + 0.2 * grain
    return (1.2 * face + 0.5 * grain, tone * (0.55 + 0.45 * face))


def make() -> None:
    for shade, side in ((stone, 256), (paving, 256), (mosaic, 64), (water, 64), (planks, 128)):
        write_relief(shade.__name__, side, shade)
    write_png("textures/lattice.png", sample(64, 64, lattice))
