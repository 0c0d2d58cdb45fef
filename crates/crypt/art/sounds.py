"""The effects, as WAV, and the tune, as Ogg Vorbis."""

import struct
import subprocess
import tempfile
import wave
from collections.abc import Callable
from math import exp, sin, tau
from pathlib import Path
from random import Random

from pixels import ASSETS

RATE = 22050

Samples = list[float]
# From a phase in cycles to a level from -1 to 1.
Wave = Callable[[float], float]


def triangle(phase: float) -> float:
    return 4 * abs((phase + 0.75) % 1 - 0.5) - 1


def reed(phase: float) -> float:
    return 0.8 * sin(tau * phase) + 0.25 * sin(3 * tau * phase) + 0.1 * sin(5 * tau * phase)


def bell(phase: float) -> float:
    return 0.75 * sin(tau * phase) + 0.18 * sin(2 * tau * phase) + 0.07 * sin(4.01 * tau * phase)


def pitch(note: str) -> float:
    """Hertz, for a note such as `A4` or `C#5`."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + ("#" in note) - ("b" in note)
    return 440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12)


def envelope(index: int, count: int, attack: float, decay: float) -> float:
    """Rises, dies away, and ends at zero so that it does not click."""
    time = index / count
    return min(1.0, index / (attack * RATE)) * exp(-decay * time) * min(1.0, (1 - time) * 8)


def tone(shape: Wave, hertz: float, seconds: float, bend: float = 1, decay: float = 4) -> Samples:
    count, phase, samples = int(seconds * RATE), 0.0, []
    for index in range(count):
        phase += hertz * bend ** (index / count) / RATE
        samples.append(shape(phase) * envelope(index, count, 0.004, decay))
    return samples


def noise(brightness: float, seconds: float, attack: float = 0.001) -> Samples:
    count, level, samples, random = int(seconds * RATE), 0.0, [], Random(1)
    for index in range(count):
        level += (random.uniform(-1, 1) - level) * brightness
        samples.append(level / brightness**0.5 * envelope(index, count, attack, 4))
    return samples


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is its start in seconds, its volume and its samples."""
    result = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in parts)
    for start, volume, samples in parts:
        for index, sample in enumerate(samples, int(start * RATE)):
            result[index] += sample * volume
    return result


def arpeggio(shape: Wave, notes: str, gap: float, seconds: float) -> Samples:
    each = enumerate(notes.split())
    return mix(*((i * gap, 1, tone(shape, pitch(note), seconds)) for i, note in each))


def tune() -> Samples:
    """Sixteen bars in three-four and D minor. What rings on past the end is heard at the start."""
    beat = 0.625
    dm, bb, gm, a = "D3 A3 D4 F4", "Bb2 F3 Bb3 D4", "G2 G3 Bb3 D4", "A2 E3 A3 C#4"
    f, c = "F2 F3 A3 C4", "C3 G3 C4 E4"
    chords = [dm, bb, gm, a, dm, bb, a, dm, f, c, gm, dm, bb, gm, a, a]
    melody = """
        A4 - D5   F5 - -   E5 D5 Bb4  A4 - -     A4 - D5   F5 G5 F5   E5 - C#5  D5 - -
        C5 - F5   G5 - E5  D5 E5 G5   F5 - D5    D5 - F5   Bb4 C5 D5  E5 - -    C#5 - -
    """
    parts: list[tuple[float, float, Samples]] = []
    for bar, chord in enumerate(chords):
        notes = [pitch(note) for note in chord.split()]
        parts.append((bar * 3 * beat, 0.45, tone(triangle, notes[0], 3.2 * beat, decay=2)))
        for step, voice in enumerate([1, 2, 3, 2, 1], 1):
            parts.append(((bar * 3 + step / 2) * beat, 0.2, tone(triangle, notes[voice], beat)))
    for index, note in enumerate(melody.split()):
        if note != "-":
            ring = tone(bell, pitch(note), 3 * beat)
            parts += [((index + 0.75 * echo) * beat, 0.4 * 0.3**echo, ring) for echo in range(3)]
    played, length = mix(*parts), int(len(chords) * 3 * beat * RATE)
    return mix((0, 1, played[:length]), (0, 1, played[length:]))


def write_wav(path: Path, samples: Samples, peak: float) -> None:
    gain = 32767 * peak / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", round(sample * gain)) for sample in samples))


def make() -> None:
    thud = tone(triangle, 130, 0.16, bend=0.4)
    rattle = [(0.07 + 0.045 * i, 0.5, tone(reed, 900 - i * 130 % 500, 0.03)) for i in range(6)]
    rubble = [(0.07 * i, 1 - 0.18 * i, noise(0.2 - 0.04 * i, 0.16)) for i in range(5)]
    chime, lament = arpeggio(bell, "A4 D5", 0.1, 0.4), arpeggio(reed, "A3 F3 D3", 0.13, 0.3)
    effects: dict[str, tuple[float, Samples]] = {
        "step": (0.22, mix((0, 1, noise(0.12, 0.06)), (0, 0.7, tone(triangle, 170, 0.05, 0.7)))),
        "swing": (0.25, noise(0.35, 0.17, attack=0.07)),
        "bump": (0.5, mix((0, 1, thud), (0, 0.25, tone(bell, 1240, 0.12)))),
        "slay": (0.6, mix((0, 1, noise(0.6, 0.12)), (0, 1, thud), *rattle)),
        "crumble": (0.45, mix(*rubble)),
        "spikes": (0.12, mix((0, 1, noise(0.9, 0.04)), (0, 0.6, tone(bell, 1900, 0.08, 1.2)))),
        "door": (0.4, mix((0.15, 0.6, noise(0.04, 0.3)), (0.2, 1, chime))),
        "die": (0.55, mix((0, 1, noise(0.5, 0.14)), (0, 0.8, lament))),
        "win": (0.45, arpeggio(bell, "D5 F#5 A5 D6", 0.085, 0.55)),
        "undo": (0.2, tone(triangle, 520, 0.08, bend=0.6)),
        "choose": (0.25, arpeggio(triangle, "A4 D5", 0.045, 0.09)),
    }
    for name, (peak, samples) in effects.items():
        write_wav(ASSETS / f"sounds/{name}.wav", samples, peak)

    with tempfile.TemporaryDirectory() as folder:
        plain, packed = Path(folder) / "tune.wav", ASSETS / "sounds/tune.ogg"
        write_wav(plain, tune(), 0.4)
        subprocess.run(["oggenc", "-Q", "-q", "2", "-s", "1", "-o", packed, plain], check=True)
