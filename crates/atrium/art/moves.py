"""The hero's clips. Each is a function from its phase, which runs from 0 to 1, to a pose."""

from collections.abc import Callable
from math import acos, atan2, cos, degrees, hypot, pi, sin, tau

from gltf import Gltf
from skeleton import JOINTS, SIDES
from vectors import Vec, X, Y, Z, add, compose, ramp, rotation

# The length of a thigh, and of a shin.
BONE = 0.22
# The speeds at which the feet do not slide, in metres a second, and the seconds of two steps.
WALK_SPEED, WALK_SECONDS = 1.2, 0.64
RUN_SPEED, RUN_SECONDS = 4.0, 0.52


class Pose:
    """Turns of joints, in degrees, and how far the hips have risen."""

    def __init__(self, rise: float = 0) -> None:
        self.rise = rise
        self.turns = dict.fromkeys(JOINTS, rotation(X, 0))

    def turn(self, joint: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> None:
        """A positive pitch tips the top forwards, and so swings a limb back."""
        tilt = compose(rotation(X, pitch), rotation(Z, roll))
        self.turns[joint] = compose(rotation(Y, yaw), tilt)

    def leg(self, side: str, ahead: float, lift: float, toe_down: float = 0) -> None:
        """Bends a leg so that its ankle is so far from where it rests."""
        drop = 2 * BONE + self.rise - lift
        aim = degrees(atan2(ahead, drop))
        bend = degrees(acos(min(hypot(ahead, drop) / (2 * BONE), 1)))
        self.turn(f"{side}_thigh", -aim - bend)
        self.turn(f"{side}_shin", 2 * bend)
        self.turn(f"{side}_foot", aim - bend + toe_down)

    def arms(self, swing: float, spread: float, bend: float) -> None:
        """The left arm swings. The right one holds a prop out, and keeps it upright."""
        self.turn("left_arm", swing, roll=spread)
        self.turn("left_forearm", -bend + min(swing, 0) / 2)
        self.turn("right_arm", -22 - swing / 4, -22, -8 - spread / 2)
        self.turn("right_forearm", -68)
        self.turn("right_hand", 88 + swing / 4, roll=8 + spread / 2)

    def trim(self, ears: float, tail: float, wag: Callable[[float], float]) -> None:
        """Lays the ears back and lifts the tail. A wag reaches each of its joints a bit later."""
        for side, x in SIDES:
            self.turn(f"{side}_ear", -ears, roll=-x * ears / 3)
        for late, joint in enumerate(("tail", "tail_middle", "tail_tip")):
            self.turn(joint, tail, wag(0.13 * late))


def wave(phase: float) -> float:
    return sin(tau * phase)


def idle(phase: float) -> Pose:
    breath = wave(2 * phase)
    pose = Pose(-0.012 + 0.006 * breath)
    pose.leg("left", 0.03, 0)
    pose.leg("right", -0.03, 0)
    pose.turn("chest", -1.5 * breath)
    pose.turn("head", 1.5 * wave(2 * phase - 0.15), 9 * wave(phase), 3 * wave(phase))
    pose.arms(2 * breath, 3 + 2 * breath, 14)
    pose.trim(2 * breath, 0, lambda late: 13 * wave(2 * phase - late))
    twitch = ramp(0.3, 0.34, phase) * ramp(0.42, 0.34, phase)
    pose.turn("left_ear", -2 * breath, 25 * twitch, -16 * twitch)
    return pose


def stride(pose: Pose, phase: float, length: float, stance: float, height: float) -> None:
    """The left foot comes down at phase 0 and the right at 0.5. Each stays down for `stance`."""
    reach = length * stance / 2
    for side, step in (("left", phase % 1), ("right", (phase + 0.5) % 1)):
        if step < stance:
            heel = ramp(0.6, 1, step / stance)
            pose.leg(side, reach * (1 - 2 * step / stance), 0.045 * heel, 28 * heel)
        else:
            t = (step - stance) / (1 - stance)
            ahead = -reach * cos(pi * t) - 0.45 * height * wave(t)
            lift = height * sin(pi * t**0.8) + 0.045 * (1 - t)
            pose.leg(side, ahead, lift, 28 * (1 - t) + 130 * height * wave(t))


def walk(phase: float) -> Pose:
    swing = cos(tau * phase)
    pose = Pose(-0.034 + 0.018 * wave(2 * phase - 0.3))
    stride(pose, phase, WALK_SPEED * WALK_SECONDS, 0.52, 0.06)
    pose.turn("spine", 3, 4 * swing, -2 * wave(phase))
    pose.turn("chest", 0, 4 * swing)
    pose.turn("head", -2 + 1.5 * wave(2 * phase), -6 * swing, 2 * wave(phase))
    pose.arms(26 * swing, 5, 20)
    pose.trim(3 + 4 * wave(2 * phase - 0.5), -2, lambda late: 11 * wave(phase - late))
    return pose


def run(phase: float) -> Pose:
    swing = cos(tau * (phase + 0.08))
    pose = Pose(-0.025 - 0.035 * cos(2 * tau * (phase - 0.1)))
    stride(pose, phase, RUN_SPEED * RUN_SECONDS, 0.22, 0.19)
    pose.turn("spine", 13, 6 * swing)
    pose.turn("chest", 4 + 2 * wave(2 * phase), 7 * swing)
    pose.turn("head", -12 - 2 * wave(2 * phase), -11 * swing)
    pose.arms(48 * swing, 12, 68)
    bounce = wave(2 * phase - 0.1)
    pose.trim(22 + 8 * bounce, -8 + 5 * bounce, lambda late: 8 * wave(phase - late))
    return pose


def jump(phase: float) -> Pose:
    tuck = ramp(0, 0.7, phase)
    pose = Pose()
    pose.leg("left", 0.16 * tuck, 0.2 * tuck, 25)
    pose.leg("right", -0.06 - 0.1 * tuck, 0.07 * tuck, 55)
    pose.turn("spine", 6 - 10 * tuck)
    pose.turn("head", -10 * tuck)
    pose.arms(-60 * tuck, 20 + 35 * tuck, 30)
    pose.trim(34 * tuck, -16 * tuck, lambda _: 0)
    return pose


def fall(phase: float) -> Pose:
    flail = wave(phase)
    pose = Pose()
    pose.leg("left", 0.07 + 0.05 * flail, 0.07, 20)
    pose.leg("right", -0.04 - 0.05 * flail, 0.09, 30)
    pose.turn("spine", 5)
    pose.turn("head", 9)
    pose.arms(12 * flail, 78 + 9 * wave(phase + 0.25), 20)
    pose.trim(-9 + 3 * wave(2 * phase), 15, lambda late: 6 * wave(phase - late))
    return pose


def land(phase: float) -> Pose:
    squash = sin(pi * phase**0.55)
    pose = Pose(-0.012 - 0.15 * squash)
    pose.leg("left", 0.03, 0)
    pose.leg("right", -0.03, 0)
    pose.turn("spine", 20 * squash)
    pose.turn("head", -6 * squash)
    pose.arms(-14 * squash, 3 + 34 * squash, 14 + 20 * squash)
    pose.trim(-24 * squash, -12 * squash, lambda _: 0)
    return pose


# Each has its seconds and its number of keys.
CLIPS: list[tuple[Callable[[float], Pose], float, int]] = [
    (idle, 4, 40),
    (walk, WALK_SECONDS, 20),
    (run, RUN_SECONDS, 24),
    (jump, 0.35, 7),
    (fall, 0.6, 12),
    (land, 0.3, 9),
]
# The keys at which the eyes are closed.
BLINKS = {"idle": (8, 29, 32), "land": (1, 2, 3, 4)}


def add_clips(file: Gltf, eyes: int) -> None:
    """The joints are the file's first nodes, and `eyes` is the one that blinks."""
    for move, seconds, keys in CLIPS:
        poses = [move(key / keys) for key in range(keys + 1)]
        tracks: dict[tuple[int, str], list[Vec]] = {
            (node, "rotation"): [pose.turns[joint] for pose in poses]
            for node, joint in enumerate(JOINTS)
        }
        tracks[0, "translation"] = [add(JOINTS["hips"][1], Y, pose.rise) for pose in poses]
        closed = BLINKS.get(move.__name__, ())
        tracks[eyes, "weights"] = [(float(key in closed),) for key in range(keys + 1)]
        file.animation(move.__name__, seconds, tracks)
