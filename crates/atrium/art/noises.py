"""The sounds, as WAV."""

from math import sin, tau
from random import Random

from files import ASSETS
from sounds import RATE, Samples, arpeggio, bell, mix, noise, tone, triangle, write_wav


def fountain() -> Samples:
    """Two seconds of bubbles over a hiss. What rings on past the end is heard at the start."""
    random, level, hiss = Random(3), 0.0, []
    for _ in range(2 * RATE):
        level += (random.uniform(-1, 1) - level) * 0.3
        hiss.append(level)
    parts = [(0.0, 0.25, hiss)]
    for _ in range(170):
        bubble = tone(lambda phase: sin(tau * phase), random.uniform(500, 2200), 0.04, bend=1.5)
        parts.append((random.uniform(0, 2), random.uniform(0.2, 0.8) ** 2, bubble))
    played = mix(*parts)
    return mix((0, 1, played[: 2 * RATE]), (0, 1, played[2 * RATE :] or [0.0]))


def make() -> None:
    def thud(pitch: float, seconds: float) -> Samples:
        body = tone(triangle, pitch, seconds, bend=0.5)
        return mix((0, 1, body), (0, 0.6, noise(0.35, seconds / 2)))

    effects: dict[str, tuple[float, Samples]] = {
        "step": (0.2, thud(170, 0.07)),
        "land": (0.4, thud(110, 0.16)),
        "jump": (0.16, tone(triangle, 280, 0.14, bend=2)),
        "gem": (0.35, arpeggio(bell, "D5 A5 D6", 0.06, 0.3)),
        "fanfare": (0.4, arpeggio(bell, "D4 A4 D5 F#5 A5 D6", 0.13, 0.7)),
        "fountain": (0.4, fountain()),
    }
    (ASSETS / "sounds").mkdir(exist_ok=True)
    for name, (peak, samples) in effects.items():
        write_wav(ASSETS / f"sounds/{name}.wav", samples, peak)
