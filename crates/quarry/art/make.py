"""Draws the quarry's pictures, and plays its sounds, into ../assets.

Run `python3 crates/quarry/art/make.py`. It needs the standard library and, for the tune, `oggenc`.
The maps and their tileset are not made here: edit them in Tiled.
"""

import sys
from pathlib import Path

# The brushes and the instruments are the crypt's.
sys.path.append(str(Path(__file__).resolve().parents[2] / "crypt/art"))

import cast
import ground
import noises
import pixels

pixels.ASSETS = Path(__file__).resolve().parents[1] / "assets"
pixels.PALETTE |= {
    # Sandstone, from the dark to the light.
    "A": 0x4A2C2A, "B": 0x7A4838, "C": 0xA8683F, "D": 0xCF9254, "E": 0xEFC27E,
    # The walls of caves, and far cliffs.
    "H": 0x241A20, "I": 0x32242A, "J": 0xD9B59A, "K": 0xC79A84,
    "L": 0x9CCB5E,
}

for part in (ground, cast, noises):
    part.make()
