"""Run by Blender: imports the painted Soma cube, and looks for its pictures and moves."""

import sys

import bpy
import numpy as np

# The importer of Blender 3.4 uses a name that NumPy dropped.
if "bool" not in vars(np):
    np.bool = bool

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])

pieces = [thing for thing in bpy.data.objects if thing.type == "MESH"]
assert len(pieces) == 7, pieces

pictures = set()
for piece in pieces:
    assert piece.data.uv_layers, f"{piece.name} has no UV coordinates"
    for material in piece.data.materials:
        for node in material.node_tree.nodes:
            if node.type == "TEX_IMAGE":
                assert min(node.image.size) > 0, f"{material.name} does not decode"
                pictures.add(material.name)
assert pictures >= {f"Face{number}" for number in range(10)}, pictures

last = int(max(action.frame_range[1] for action in bpy.data.actions))
poses = {piece.name: set() for piece in pieces}
for frame in range(0, last, max(1, last // 50)):
    bpy.context.scene.frame_set(frame)
    for piece in pieces:
        matrix = piece.matrix_world
        assert abs(matrix.determinant() - 1) < 1e-3, f"{piece.name} is distorted"
        poses[piece.name].add(tuple(round(n, 2) for row in matrix for n in row))
assert all(len(seen) >= 10 for seen in poses.values()), "a piece hardly moves"

print(f"Blender imported {len(pieces)} pieces, {len(pictures)} textures, {last} frames")
