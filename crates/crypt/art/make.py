"""Draws the crypt's pictures and font, and plays its sounds, into ../assets.

Run `python3 crates/crypt/art/make.py`. It needs the standard library and, for the tune, `oggenc`.
The maps are not made here: edit them in Tiled.
"""

import actors
import font
import props
import screens
import sounds
import tiles

for part in (tiles, actors, props, screens, font, sounds):
    part.make()
