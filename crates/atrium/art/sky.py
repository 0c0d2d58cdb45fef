"""An evening sky, as the light that comes from each direction."""

from math import cos, exp, pi, sin, tau

from files import sample, write_hdr
from vectors import Vec, add, dot, gradient, linear, mix, noise, ramp, scale, unit

# The game's own light is the sun itself, so the picture has only the glow round it.
TO_SUN = unit((-0.9, 0.34, 0.25))

SUNSET = [(0, 0xFFDCA0), (0.08, 0xFFBC78), (0.2, 0xF09C88), (0.4, 0x9484B4), (1, 0x40589C)]
DUSK = [(0, 0xF4B498), (0.08, 0xD498A4), (0.2, 0x8C88BC), (0.4, 0x5470B0), (1, 0x40589C)]
SAND = 0xA8785C


def sky(u: float, v: float) -> Vec:
    """The middle of the picture is +X, and +Z is a quarter to the right of that."""
    height, turn = 1 - 2 * v, tau * (u - 0.5)
    level = cos(height * pi / 2)
    direction = (cos(turn) * level, sin(height * pi / 2), sin(turn) * level)
    west = ramp(-0.5, 0.95, dot((cos(turn), 0, sin(turn)), unit((TO_SUN[0], 0, TO_SUN[2]))))
    color = mix(gradient(DUSK, max(height, 0)), gradient(SUNSET, max(height, 0)), west)
    if height < 0:
        return mix(color, linear(SAND), ramp(-0.04, -0.2, height))
    if 0.03 < height < 0.5:
        band = ramp(0.03, 0.1, height) * ramp(0.5, 0.25, height)
        cloud = ramp(0.52, 0.75, noise(u, 2 * v + 0.12 * sin(u * tau), 14, 30, 3)) * band
        color = mix(color, mix(linear(0xF0A4A4), scale(linear(0xFFD0A0), 1.3), west), 0.75 * cloud)
    away = 1 - dot(direction, TO_SUN)
    return add(color, linear(0xFFDCA8), 12 * exp(-away * 900) + 0.9 * exp(-away * 40))


def make() -> None:
    write_hdr("sky.hdr", sample(512, 256, sky))
