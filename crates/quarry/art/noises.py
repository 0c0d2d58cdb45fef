"""The effects, as WAV, and the tune, as Ogg Vorbis."""

import subprocess
import tempfile
from pathlib import Path
from random import Random

import pixels
from sounds import RATE, Samples, arpeggio, bell, mix, noise, pitch, reed, tone, triangle, write_wav


def tune() -> Samples:
    """Sixteen bars of a work song in G. What rings on past the end is heard at the start."""
    beat = 0.24
    basses = "G2 G2 C3 G2 G2 E2 A2 D3 C3 C3 G2 E2 A2 D3 G2 G2".split()
    melody = """
        G4 - B4 D5 - B4 D5 -   E5 D5 B4 G4 - - - -   E5 - G5 E5 - C5 E5 -   D5 - B4 - - - - -
        G4 - B4 D5 - B4 D5 -   G5 - E5 B4 - - - -    C5 B4 A4 C5 - E5 - C5  A4 - - - D5 - - -
        E5 - E5 G5 - E5 C5 -   E5 G5 A5 G5 - - - -   D5 - D5 G5 - D5 B4 -   E5 - B4 - - - - -
        A4 B4 C5 E5 - C5 A4 -  F#4 A4 D5 C5 - A4 - - B4 - G4 D5 - B4 A4 -   G4 - - - - - - -
    """
    parts: list[tuple[float, float, Samples]] = []
    for bar, bass in enumerate(basses):
        for step, ratio in enumerate([1, 1.5, 2, 1.5]):
            start = (bar * 8 + step * 2) * beat
            parts.append((start, 0.5, tone(triangle, pitch(bass) * ratio, 1.6 * beat)))
            parts.append((start + beat, 0.06, noise(0.8, 0.04)))
    for index, note in enumerate(melody.split()):
        if note != "-":
            parts.append((index * beat, 0.3, tone(reed, pitch(note), 2 * beat)))
    played, length = mix(*parts), int(len(basses) * 8 * beat * RATE)
    return mix((0, 1, played[:length]), (0, 1, played[length:] or [0.0]))


def crackle() -> Samples:
    """Two seconds of fire. Its noise does not swell or fade, so it loops without a seam."""
    random, level, roar = Random(2), 0.0, []
    for _ in range(2 * RATE):
        level += (random.uniform(-1, 1) - level) * 0.04
        roar.append(level)
    pops = [(random.uniform(0, 1.95), random.uniform(0.1, 1) ** 2) for _ in range(22)]
    return mix((0, 0.8, roar), *((at, loud, noise(0.7, 0.004 + 0.02 * loud)) for at, loud in pops))


def make() -> None:
    thud = tone(triangle, 110, 0.14, bend=0.4)
    effects: dict[str, tuple[float, Samples]] = {
        "jump": (0.2, tone(triangle, 260, 0.12, bend=2.2)),
        "swing": (0.18, noise(0.4, 0.11, attack=0.04)),
        "rock": (0.5, mix((0, 1, thud), *((0.04 * i, 0.7, noise(0.3, 0.1)) for i in range(3)))),
        "beat": (0.45, mix((0, 1, thud), (0.02, 0.6, tone(reed, 700, 0.12, bend=0.4)))),
        "gem": (0.3, arpeggio(bell, "B5 E6", 0.05, 0.2)),
        "hurt": (0.45, tone(reed, 520, 0.4, bend=0.25)),
        "crackle": (0.25, crackle()),
        "lantern": (0.4, arpeggio(bell, "G4 B4 D5 G5", 0.07, 0.35)),
    }
    folder = pixels.ASSETS / "sounds"
    for name, (peak, samples) in effects.items():
        write_wav(folder / f"{name}.wav", samples, peak)

    with tempfile.TemporaryDirectory() as scratch:
        plain, packed = Path(scratch) / "tune.wav", folder / "tune.ogg"
        write_wav(plain, tune(), 0.3)
        subprocess.run(["oggenc", "-Q", "-q", "1", "-s", "1", "-o", packed, plain], check=True)
