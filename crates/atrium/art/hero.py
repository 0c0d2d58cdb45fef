"""The hero: a fennec in a tunic and a scarf."""

from gltf import Gltf, Json
from moves import add_clips
from skeleton import JOINTS, SIDES
from skin import Skin, chain, plain, rigid
from vectors import ORIGIN, Vec, add, linear, mix, ramp

FUR, CREAM, BROWN, PINK = map(linear, (0xF0913C, 0xFFF1DC, 0x54301F, 0xF5B5A0))
TEAL, GOLD, RED, BLACK = map(linear, (0x1B7F96, 0xF5BE50, 0xD8352F, 0x1A1016))
HEAD = rigid("head")
TORSO = chain(1, "hips", (0.56, 0.7, "spine"), (0.7, 0.84, "chest"))
EYE_HEIGHT = 1.135


def face(at: Vec) -> Vec:
    """Cream below a line that rises from the nape to the cheeks, and dips under the eyes."""
    line = 0.9 + 0.19 * ramp(-0.14, 0.05, at[2]) - 0.025 * ramp(0.12, 0.02, abs(at[0]))
    return mix(CREAM, FUR, ramp(-0.015, 0.015, at[1] - line))


def body() -> Skin:
    skin = Skin()
    skull = [(0.925, 0.06, 0.06), (0.965, 0.17, 0.15), (1.05, 0.245, 0.2), (1.16, 0.225, 0.2)]
    skull += [(1.26, 0.165, 0.15), (1.31, 0.05, 0.05)]
    skin.tube([(0, y, 0.01, *radii) for y, *radii in skull], face, HEAD, 24, 3)
    muzzle = [(0, 1.05, 0.12, 0.13, 0.09), (0, 1.045, 0.22, 0.085, 0.062)]
    muzzle += [(0, 1.052, 0.29, 0.048, 0.04), (0, 1.056, 0.315, 0.015, 0.015)]
    skin.tube(muzzle, face, HEAD, 12)
    skin.ball((0, 1.072, 0.31), (0.03, 0.021, 0.022), plain(BLACK), HEAD, 9)

    tail = [(0.56, -0.08, 0.03), (0.52, -0.2, 0.06), (0.53, -0.33, 0.115), (0.61, -0.46, 0.125)]
    tail += [(0.72, -0.55, 0.075), (0.81, -0.62, 0.006)]
    skin.tube(
        [(0, y, z, radius, radius) for y, z, radius in tail],
        lambda at: mix(FUR, CREAM, ramp(1.08, 1.14, at[1] - at[2])),
        chain(
            2,
            "hips",
            (-0.08, -0.2, "tail"),
            (-0.2, -0.4, "tail_middle"),
            (-0.38, -0.56, "tail_tip"),
        ),
        12,
        3,
    )
    for side, x in SIDES:
        add_ear(skin, side, x)
        add_limbs(skin, side, x)
    return skin


def add_ear(skin: Skin, side: str, x: int) -> None:
    ear = [(0.1, 1.19, 0.06, 0.04), (0.17, 1.31, 0.105, 0.045), (0.24, 1.44, 0.08, 0.035)]
    ear += [(0.31, 1.59, 0.005, 0.005)]
    weights = chain(1, "head", (1.2, 1.38, f"{side}_ear"))
    outer = [(out * x, y, -0.02, wide, deep) for out, y, wide, deep in ear]
    skin.tube(outer, lambda at: mix(FUR, BROWN, ramp(1.46, 1.53, at[1])), weights, 10, 3)
    inner = [(0.135, 1.25, 0.03), (0.175, 1.32, 0.068), (0.235, 1.43, 0.05), (0.28, 1.525, 0.004)]
    lining = [(out * x, y, 0.012 - 0.07 * (y - 1.32), wide, wide / 3) for out, y, wide in inner]
    skin.tube(lining, lambda at: mix(CREAM, PINK, ramp(1.26, 1.38, at[1])), weights, 8)


def arm_weights(side: str) -> tuple[tuple[float, float, str], ...]:
    return ((0.76, 0.66, f"{side}_forearm"), (0.61, 0.56, f"{side}_hand"))


def add_limbs(skin: Skin, side: str, x: int) -> None:
    arm = [(0.17, 0.82, 0.042), (0.215, 0.71, 0.04), (0.25, 0.6, 0.038), (0.265, 0.54, 0.054)]
    arm += [(0.275, 0.495, 0.04), (0.278, 0.48, 0.012)]
    skin.tube(
        [(out * x, y, 0, radius, radius) for out, y, radius in arm],
        lambda at: mix(FUR, BROWN, ramp(0.66, 0.6, at[1])),
        chain(1, f"{side}_arm", *arm_weights(side)),
    )
    leg = [(0.56, 0.07), (0.44, 0.07), (0.3, 0.052), (0.18, 0.046), (0.05, 0.045)]
    skin.tube(
        [(0.085 * x, y, 0, radius, radius) for y, radius in leg],
        lambda at: mix(FUR, BROWN, ramp(0.25, 0.17, at[1])),
        chain(1, f"{side}_thigh", (0.36, 0.24, f"{side}_shin"), (0.13, 0.05, f"{side}_foot")),
        steps=3,
    )
    paw = (0.085 * x, 0.05, 0.04)
    skin.ball(paw, (0.063, 0.051, 0.11), plain(BROWN), rigid(f"{side}_foot"), 12)


def tunic() -> Skin:
    def skirt(at: Vec) -> dict[str, float]:
        """The hem follows the thighs, so that no knee comes through it."""
        pull, left = 0.6 * ramp(0.58, 0.42, at[1]), ramp(-0.09, 0.09, at[0])
        torso = {joint: share * (1 - pull) for joint, share in TORSO(at).items()}
        return torso | {"left_thigh": pull * left, "right_thigh": pull * (1 - left)}

    skin = Skin()
    hem = [(0.425, 0.2, 0.175), (0.43, 0.208, 0.183), (0.465, 0.2, 0.175), (0.47, 0.19, 0.165)]
    skin.tube([(0, y, 0, *radii) for y, *radii in hem], plain(GOLD), skirt, 16, 1)
    cloth = [(0.46, 0.196, 0.17), (0.53, 0.178, 0.152), (0.61, 0.148, 0.125), (0.72, 0.155, 0.135)]
    cloth += [(0.85, 0.148, 0.115), (0.93, 0.06, 0.06)]
    skin.tube([(0, y, 0, *radii) for y, *radii in cloth], plain(TEAL), skirt, 16)
    belt = [(0.585, 0.15, 0.127), (0.59, 0.163, 0.14), (0.635, 0.157, 0.135), (0.64, 0.14, 0.12)]
    skin.tube([(0, y, 0, *radii) for y, *radii in belt], plain(BROWN), TORSO, 16, 1)
    skin.ball((0, 0.612, 0.137), (0.036, 0.033, 0.014), plain(GOLD), TORSO, 9)
    for side, x in SIDES:
        sleeve = [(0.125, 0.895, 0.02), (0.148, 0.86, 0.055), (0.195, 0.755, 0.06)]
        keys = [(out * x, y, 0, radius, radius) for out, y, radius in sleeve]
        skin.tube(keys, plain(TEAL), chain(1, f"{side}_arm", *arm_weights(side)))
    return skin


def scarf() -> Skin:
    skin = Skin()
    skin.ball((0, 0.92, 0.005), (0.165, 0.058, 0.155), plain(RED), rigid("chest"), 15)
    for x, drop in ((0.05, 0.22), (-0.035, 0.16)):
        end = [(0.3 * x, 0.93, -0.13, 0.025, 0.02), (x, 0.92 - drop / 2, -0.175, 0.045, 0.016)]
        skin.tube([*end, (1.6 * x, 0.92 - drop, -0.2, 0.006, 0.005)], plain(RED), TORSO, 8, 3)
    return skin


def eyes() -> Skin:
    skin = Skin()
    for _, x in SIDES:
        skin.ball((0.098 * x, EYE_HEIGHT, 0.183), (0.034, 0.05, 0.026), plain(BLACK), HEAD, 12)
        glint = (0.098 * x + 0.01, EYE_HEIGHT + 0.02, 0.204)
        skin.ball(glint, (0.011, 0.013, 0.006), plain(CREAM), HEAD, 6)
    return skin


def blink(at: Vec, color: Vec) -> Vec:
    """How a point of an eye moves as it closes to an arc. The glint goes in behind."""
    arch = 0.014 - 14 * (abs(at[0]) - 0.098) ** 2
    return (0, 0.84 * (EYE_HEIGHT - at[1]) + arch - 0.012, -0.03 if color == CREAM else 0)


def make() -> None:
    file, names = Gltf(), list(JOINTS)
    for name, (parent, at) in JOINTS.items():
        offset = add(at, JOINTS[parent][1] if parent else ORIGIN, -1)
        node = file.push("nodes", {"name": name, "translation": [round(c, 4) for c in offset]})
        if parent:
            file.lists["nodes"][names.index(parent)].setdefault("children", []).append(node)
    grip = file.push("nodes", {"name": "grip", "translation": [-0.012, -0.05, 0]})
    file.lists["nodes"][names.index("right_hand")]["children"] = [grip]
    binds = [
        (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()
    ]
    joints = list(range(len(names)))
    file.push("skins", {"joints": joints, "inverseBindMatrices": file.accessor(binds)})

    for part, roughness in ((body, 0.8), (tunic, 0.65), (scarf, 0.7), (eyes, 0.2)):
        skin, name = part(), part.__name__
        finish = {"metallicFactor": 0, "roughnessFactor": roughness}
        material = file.push("materials", {"name": name, "pbrMetallicRoughness": finish})
        primitive = skin.primitive(file, names) | {"material": material}
        mesh: Json = {"name": name, "primitives": [primitive]}
        if part is eyes:
            closed = file.accessor(list(map(blink, skin.positions, skin.colors)))
            primitive["targets"] = [{"POSITION": closed}]
            mesh |= {"weights": [0], "extras": {"targetNames": ["blink"]}}
        node = file.push("nodes", {"name": name, "mesh": file.push("meshes", mesh), "skin": 0})
    add_clips(file, eyes=node)
    file.save("hero.glb")
