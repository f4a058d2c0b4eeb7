"""Reads a 3MF file strictly with lib3mf: FILE PIECES VOLUME, in cubes of 20 mm."""

import sys

import lib3mf


def volume(mesh):
    points = [list(vertex.Coordinates) for vertex in mesh.GetVertices()]
    total = 0
    for triangle in mesh.GetTriangleIndices():
        a, b, c = (points[corner] for corner in triangle.Indices)
        for k in range(3):
            total += a[k] * (b[k - 2] * c[k - 1] - b[k - 1] * c[k - 2])
    return total / 6


path, pieces, cubes = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
model = lib3mf.get_wrapper().CreateModel()
reader = model.QueryReader("3mf")
reader.SetStrictModeActive(True)
reader.ReadFromFile(path)
assert reader.GetWarningCount() == 0, reader.GetWarning(0)
assert model.GetUnit() == lib3mf.ModelUnit.MilliMeter

volumes = []
items = model.GetBuildItems()
while items.MoveNext():
    mesh = model.GetMeshObjectByID(items.GetCurrent().GetObjectResourceID())
    assert mesh.IsManifoldAndOriented(), mesh.GetName()
    volumes.append(volume(mesh))
assert len(volumes) == pieces, volumes
assert 0.95 < sum(volumes) / 20**3 / cubes < 1.001, volumes
