"""Makes the atrium's models, textures, sky and sounds, in ../assets.

Run `python3 crates/atrium/art/make.py`. It needs only the standard library, and gives the same
files every time. Lengths are in metres, +Y is up, and north is -Z.
"""

import sys
from pathlib import Path

# The instruments are the crypt's.
sys.path.append(str(Path(__file__).resolve().parents[2] / "crypt/art"))

import courtyard
import hero
import noises
import overlay
import props
import sky
import textures

for part in (textures, overlay, sky, courtyard, props, hero, noises):
    part.make()
