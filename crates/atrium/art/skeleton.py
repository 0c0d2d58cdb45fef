"""The hero's joints. At rest none is turned, and the hero faces +Z with its left towards +X."""

from vectors import Vec

SIDES = (("left", 1), ("right", -1))

# Each joint's parent, and its place in the model.
JOINTS: dict[str, tuple[str, Vec]] = {
    "hips": ("", (0, 0.56, 0)),
    "spine": ("hips", (0, 0.66, 0)),
    "chest": ("spine", (0, 0.78, 0)),
    "head": ("chest", (0, 0.95, 0)),
    "tail": ("hips", (0, 0.55, -0.12)),
    "tail_middle": ("tail", (0, 0.53, -0.3)),
    "tail_tip": ("tail_middle", (0, 0.62, -0.47)),
}
for side, x in SIDES:
    JOINTS |= {
        f"{side}_ear": ("head", (0.13 * x, 1.25, -0.02)),
        f"{side}_arm": ("chest", (0.15 * x, 0.86, 0)),
        f"{side}_forearm": (f"{side}_arm", (0.215 * x, 0.71, 0)),
        f"{side}_hand": (f"{side}_forearm", (0.255 * x, 0.58, 0)),
        f"{side}_thigh": ("hips", (0.085 * x, 0.52, 0)),
        f"{side}_shin": (f"{side}_thigh", (0.085 * x, 0.3, 0)),
        f"{side}_foot": (f"{side}_shin", (0.085 * x, 0.08, 0)),
    }
