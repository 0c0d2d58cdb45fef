"""A glTF file of shapes, lights and markers."""

from typing import Any

from gltf import Gltf, Json
from materials import Material
from shape import Shape, Vertex
from vectors import ORIGIN, WHITE, Vec, Y, linear, rotation, scale


class Model(Gltf):
    def __init__(self) -> None:
        super().__init__()
        self.meshes: dict[str, int] = {}

    def primitive(self, paint: Material, corners: list[Vertex]) -> Json:
        corners = [
            (at, normal, scale(uv, bool(paint.texture) / paint.span), color)
            for at, normal, uv, color in corners
        ]
        places = {vertex: i for i, vertex in enumerate(dict.fromkeys(corners))}
        positions, normals, uvs, colors = zip(*places)
        attributes = {"POSITION": self.accessor(positions), "NORMAL": self.accessor(normals)}
        if set(colors) != {WHITE}:
            attributes["COLOR_0"] = self.colors(colors)
        if paint.texture:
            attributes["TEXCOORD_0"] = self.accessor(uvs)
        indices = self.accessor([(places[corner],) for corner in corners], "H")
        return {"attributes": attributes, "indices": indices, "material": paint.add_to(self)}

    def mark(self, at: Vec, **more: Any) -> int:
        return self.push("nodes", {"translation": [round(c, 4) for c in at], **more})

    def place(
        self, shape: Shape, at: Vec = ORIGIN, turn: float = 0, size: float = 1, **more: Any
    ) -> int:
        """Adds a node. Every node of one shape shares its mesh."""
        if shape.name not in self.meshes:
            primitives = [self.primitive(*part) for part in shape.parts.items()]
            mesh = {"name": shape.name, "primitives": primitives}
            self.meshes[shape.name] = self.push("meshes", mesh)
        if turn:
            more["rotation"] = rotation(Y, turn)
        if size != 1:
            more["scale"] = [size] * 3
        return self.mark(at, mesh=self.meshes[shape.name], **more)

    def lamp(self, at: Vec, intensity: float, reach: float, color: int = 0xFFB468) -> None:
        light = {"type": "point", "color": linear(color), "intensity": intensity, "range": reach}
        self.mark(at, extensions={"KHR_lights_punctual": {"light": self.share("lights", light)}})
