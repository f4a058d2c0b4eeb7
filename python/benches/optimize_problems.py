"""Generates the problems of `make bench-optimize`, each as the suffix and the text of a file."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence

Cell = tuple[int, int]
File = tuple[str, str]
Terms = Iterable[tuple[float, str]]


def matrix(options: Iterable[tuple[Iterable[object], int]], bounds: str = "") -> File:
    rows = [([str(item).replace(" ", "") for item in items], cost) for items, cost in options]
    names = dict.fromkeys(itertools.chain.from_iterable(items for items, _ in rows))
    lines = [" ".join(bounds + name for name in names), *(f"{' '.join(items)} |{cost}" for items, cost in rows)]
    return ".dlx", "\n".join(lines) + "\n"


def program(sense: str, objective: Terms, rows: Iterable[tuple[Terms, str]], kind: str = "Binaries") -> File:
    names: dict[str, None] = {}

    def written(terms: Terms) -> str:
        listed = list(terms)
        names.update(dict.fromkeys(name for _, name in listed))
        return " ".join(f"{coefficient:+} {name}" for coefficient, name in listed)

    lines = [sense, written(objective), "Subject To", *(f"{written(terms)} {side}" for terms, side in rows)]
    return ".lp", "\n".join([*lines, kind, *names, "End", ""])


def board(side: int, share_of_holes: float, rng: random.Random) -> list[Cell]:
    return [cell for cell in itertools.product(range(side), range(side)) if rng.random() >= share_of_holes]


def placements(shape: Sequence[Cell], cells: Sequence[Cell]) -> Iterator[list[Cell]]:
    poses, within = set(), set(cells)
    for turn in range(8):
        shape = [(y, x if turn == 4 else -x) for x, y in shape]
        left, top = min(shape)
        poses.add(tuple(sorted((x - left, y - top) for x, y in shape)))
    for pose, (left, top) in itertools.product(sorted(poses), cells):
        if within.issuperset(moved := [(x + left, y + top) for x, y in pose]):
            yield moved


def most_pieces(shape: Sequence[Cell], side: int, share_of_holes: float, rng: random.Random) -> File:
    """Each cell that stays empty costs 1."""
    cells = board(side, share_of_holes, rng)
    return matrix([*((placed, 0) for placed in placements(shape, cells)), *(([cell], 1) for cell in cells)])


def squares(rng: random.Random) -> File:
    cells = board(28, 0.05, rng)
    shapes = (list(itertools.product(range(size), range(size))) for size in range(1, 12))
    return matrix((placed, 1) for shape in shapes for placed in placements(shape, cells))


def assignment(size: int, sides: int, rng: random.Random) -> File:
    return matrix((enumerate(way), rng.randint(1, 1000)) for way in itertools.product(range(size), repeat=sides))


def covering(items: int, options: int, density: float, rng: random.Random) -> File:
    sets = [[item for item in range(items) if rng.random() < density] or [0] for _ in range(options)]
    return matrix(((members, rng.randint(1, 100)) for members in sets), f"1:{options}|")


def crews(rng: random.Random) -> File:
    sets = [rng.sample(range(50), rng.randint(1, 7)) for _ in range(700)]
    costed = [(members, 200 + 90 * len(members) + rng.randint(0, 400)) for members in sets]
    return matrix([*costed, *(([flight], 1000) for flight in range(50))])


def knights(rng: random.Random) -> File:
    cells = board(11, 0.03, rng)
    attacked = ([(u, v) for u, v in cells if (u - x) ** 2 + (v - y) ** 2 in (0, 5)] for x, y in cells)
    return matrix(((own, 1) for own in attacked), f"1:{len(cells)}|")


def matching(rng: random.Random) -> File:
    points = [complex(rng.random(), rng.random()) * 1000 for _ in range(300)]
    lengths = [sorted((abs(own - other), index) for index, other in enumerate(points)) for own in points]
    edges = {(min(a, b), max(a, b)): round(length) for a, near in enumerate(lengths) for length, b in near[1:11]}
    return matrix(edges.items())


def bins(count: int, rng: random.Random) -> File:
    sizes, each = [rng.randint(20, 100) for _ in range(count)], range(count)
    once = [([(1, f"x{item}_{at}") for at in each], "= 1") for item in each]
    fits = [([*((sizes[item], f"x{item}_{at}") for item in each), (-150, f"y{at}")], "<= 0") for at in each]
    return program("Minimize", ((1, f"y{at}") for at in each), once + fits)


def knapsack(count: int, rows: int, rng: random.Random) -> File:
    weights = [[(rng.randint(1, 1000), f"x{item}") for item in range(count)] for _ in range(rows)]
    worths = ((sum(row[item][0] for row in weights) // rows + 100, f"x{item}") for item in range(count))
    return program("Maximize", worths, ((row, f"<= {sum(term[0] for term in row) // 2}") for row in weights))


def buttons(rng: random.Random) -> File:
    presses = [rng.randint(0, 200) for _ in range(13)]
    wires = [rng.sample(range(13), rng.randint(4, 7)) for _ in range(10)]
    rows = (([(1, f"b{at}") for at in wire], f"= {sum(presses[at] for at in wire)}") for wire in wires)
    return program("Minimize", ((1, f"b{at}") for at in range(13)), rows, "Generals")


def jobs(rng: random.Random) -> File:
    loads = [[(rng.randint(5, 25), f"x{machine}_{job}") for job in range(80)] for machine in range(5)]
    costs = [(rng.randint(1000, 5000) / 100, name) for row in loads for _, name in row]
    once = [([(1, row[job][1]) for row in loads], "= 1") for job in range(80)]
    return program(
        "Minimize", costs, [*once, *((row, f"<= {sum(term[0] for term in row) * 4 // 25}") for row in loads)]
    )


def colours(rng: random.Random) -> File:
    edges = [edge for edge in itertools.combinations(range(25), 2) if rng.random() < 0.35]
    once = [([(1, f"x{vertex}_{c}") for c in range(7)], "= 1") for vertex in range(25)]
    apart = [([(1, f"x{a}_{c}"), (1, f"x{b}_{c}"), (-1, f"y{c}")], "<= 0") for a, b in edges for c in range(7)]
    return program("Minimize", ((1, f"y{c}") for c in range(7)), once + apart)


def copies(shape: str, side: int) -> File:
    return ".toml", f"box = [{side}, {side}]\nholes = 'any'\n[[piece]]\ncopies = 'any'\nshape = '''\n{shape}'''\n"


Kinds = dict[str, Callable[[random.Random], File]]
COVERS: Kinds = {
    "assignment-250": lambda rng: assignment(250, 2, rng),
    "assignment-3d-24": lambda rng: assignment(24, 3, rng),
    "covering-200": lambda rng: covering(200, 1000, 0.02, rng),
    "covering-400": lambda rng: covering(400, 4000, 0.02, rng),
    "crews-50": crews,
    "knights-11": knights,
    "matching-300": matching,
    "most-L3-24": lambda rng: most_pieces([(0, 0), (0, 1), (1, 0)], 24, 0.35, rng),
    "most-X-26": lambda rng: most_pieces([(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)], 26, 0.12, rng),
    "most-dominoes-80": lambda rng: most_pieces([(0, 0), (0, 1)], 80, 0.1, rng),
    "squares-28": squares,
}
PROGRAMS: Kinds = {
    "bins-10": lambda rng: bins(10, rng),
    "bins-20": lambda rng: bins(20, rng),
    "buttons": buttons,
    "colours-25": colours,
    "jobs-5x80": jobs,
    "knapsack-100": lambda rng: knapsack(100, 1, rng),
    "knapsack-3x30": lambda rng: knapsack(30, 3, rng),
}
PACKINGS: Kinds = {
    "y-pentominoes": lambda rng: copies(".#..\n####", rng.choice([10, 11, 12])),
    "x-pentominoes": lambda rng: copies(".#.\n###\n.#.", rng.choice([12, 13, 14])),
    "bars": lambda rng: copies("####", rng.choice([14, 18, 22])),
}
