"""Writes binary glTF files."""

import json
import struct
from collections.abc import Sequence
from typing import Any

from files import save
from vectors import Vec

Json = dict[str, Any]


def extensions_in(value: Any) -> set[str]:
    if isinstance(value, dict):
        return set(value.get("extensions", ())) | extensions_in(list(value.values()))
    return set().union(*map(extensions_in, value)) if isinstance(value, list) else set()


class Gltf:
    """A file in the making: its lists, such as `nodes`, and its one buffer."""

    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = {}
        self.buffer = bytearray()
        self.stored: dict[tuple[str, bytes], int] = {}

    def push(self, kind: str, entry: Json) -> int:
        self.lists.setdefault(kind, []).append(entry)
        return len(self.lists[kind]) - 1

    def share(self, kind: str, entry: Json) -> int:
        known = self.lists.get(kind, [])
        return known.index(entry) if entry in known else self.push(kind, entry)

    def accessor(self, items: Sequence[Vec], code: str = "f", normalized: bool = False) -> int:
        """Stores the items, whose numbers have this code of `struct`."""
        layout = f"<{len(items[0])}{code}"
        data = b"".join(struct.pack(layout, *item) for item in items)
        if (layout, data) in self.stored:
            return self.stored[layout, data]
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        parts = list(zip(*struct.iter_unpack(layout, data)))
        entry: Json = {
            "bufferView": self.push("bufferViews", view),
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(parts)],
            "count": len(items),
        }
        if normalized:
            entry["normalized"] = True
        # Positions and times must give their range.
        if code == "f" and len(parts) in (1, 3):
            entry |= {"min": list(map(min, parts)), "max": list(map(max, parts))}
        return self.stored.setdefault((layout, data), self.push("accessors", entry))

    def colors(self, colors: Sequence[Vec]) -> int:
        as_bytes = [(*(round(c * 255) for c in color), 255) for color in colors]
        return self.accessor(as_bytes, "B", normalized=True)

    def texture(self, name: str) -> Json:
        image = self.share("images", {"uri": f"textures/{name}.png"})
        return {"index": self.share("textures", {"source": image})}

    def animation(
        self, name: str, seconds: float, tracks: dict[tuple[int, str], list[Vec]]
    ) -> None:
        """Adds a clip. Each track is a node's property, with its values evenly spread in time."""
        clip: Json = {"name": name, "channels": [], "samplers": []}
        for index, ((node, path), values) in enumerate(tracks.items()):
            values = values[:2] if len(set(values)) == 1 else values
            times = [(seconds * key / (len(values) - 1),) for key in range(len(values))]
            clip["samplers"].append(
                {"input": self.accessor(times), "output": self.accessor(values)}
            )
            clip["channels"].append({"sampler": index, "target": {"node": node, "path": path}})
        self.push("animations", clip)

    def save(self, name: str) -> None:
        nodes = self.lists["nodes"]
        children = {child for node in nodes for child in node.get("children", [])}
        document: Json = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [i for i in range(len(nodes)) if i not in children]}],
            "buffers": [{"byteLength": len(self.buffer)}],
            **self.lists,
        }
        if "lights" in document:
            document["extensions"] = {"KHR_lights_punctual": {"lights": document.pop("lights")}}
        if used := extensions_in(document):
            document["extensionsUsed"] = sorted(used)
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.buffer), b"BIN\0") + self.buffer
        save(name, struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
