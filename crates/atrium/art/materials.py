"""What the buildings and the props are made of."""

from dataclasses import dataclass

from gltf import Gltf, Json
from vectors import linear


@dataclass(frozen=True)
class Material:
    name: str
    color: int
    rough: float
    metal: float = 0
    texture: str = ""
    # The metres that the texture covers.
    span: float = 1
    glow: float = 0
    alpha: float = 1
    varnished: bool = False
    # How far light goes through it, if it is clear.
    thickness: float = 0

    def add_to(self, file: Gltf) -> int:
        color = linear(self.color)
        pbr: Json = {"roughnessFactor": self.rough, "metallicFactor": self.metal}
        pbr["baseColorFactor"] = [*color, self.alpha]
        entry: Json = {"name": self.name, "pbrMetallicRoughness": pbr}
        entry["doubleSided"] = self is LEAF
        entry["alphaMode"] = "BLEND" if self.alpha < 1 else "OPAQUE"
        if self.texture and self.glow:
            entry["emissiveTexture"] = file.texture(self.texture)
            pbr["baseColorFactor"] = [0.02, 0.01, 0.01, 1]
        elif self.texture:
            pbr["baseColorTexture"] = file.texture(self.texture)
            entry["normalTexture"] = file.texture(f"{self.texture}_normal")

        more: Json = {}
        if self.glow:
            entry["emissiveFactor"] = color
            more["emissive_strength"] = {"emissiveStrength": self.glow}
        if self.varnished:
            more["clearcoat"] = {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.08}
        if self.thickness:
            more["transmission"] = {"transmissionFactor": 1}
            more["volume"] = {"thicknessFactor": self.thickness}
            more["ior"] = {"ior": 1.45}
        if more:
            entry["extensions"] = {f"KHR_materials_{name}": it for name, it in more.items()}
        return file.share("materials", entry)


STONE = Material("stone", 0xF2D8B4, 0.85, texture="stone", span=3)
BRICK = Material("brick", 0xC08870, 0.9, texture="stone", span=1.5)
PAVING = Material("paving", 0xFFFFFF, 0.5, texture="paving", span=3)
MOSAIC = Material("mosaic", 0xFFFFFF, 0.3, texture="mosaic", span=0.5)
WATER = Material("water", 0xFFFFFF, 0.08, texture="water", span=1.5, alpha=0.72)
PLANKS = Material("planks", 0xF4BC78, 0.7, texture="planks", span=0.9)
WINDOW = Material("window", 0xFF9C40, 1, texture="lattice", span=0.3, glow=1.5)
MARBLE = Material("marble", 0xF0E4D4, 0.4)
CLAY = Material("clay", 0xB06A50, 0.75)
SAND = Material("sand", 0xD09C6C, 1)
GLAZE = Material("glaze", 0x1C9AA4, 0.5, varnished=True)
WOOD = Material("wood", 0x96683E, 0.8)
LEAF = Material("leaf", 0x6C9C44, 0.55)
BRASS = Material("brass", 0xFFD478, 0.28, metal=1)
COPPER = Material("copper", 0xFFB088, 0.35, metal=1)
GLASS = Material("glass", 0xD8F6FF, 0.04, thickness=0.5)
JEWEL = Material("jewel", 0x20E0C8, 0.15, metal=0.8, glow=0.4, varnished=True)
FLAME = Material("flame", 0xFFA634, 1, glow=6)
