"""Generates the matrices of `make bench-find`. Items have the notation of a .dlx file."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

Cell = tuple[int, int]
Shape = frozenset[Cell]


@dataclass
class Matrix:
    options: list[list[str]]
    # The fewest and the most uses of each primary item. Any other item is secondary.
    primary: dict[str, tuple[int, int]] = field(default_factory=dict)

    def text(self) -> str:
        bounds = (name if uses == (1, 1) else f"{uses[0]}:{uses[1]}|{name}" for name, uses in self.primary.items())
        named = dict.fromkeys(entry.partition(":")[0] for option in self.options for entry in option)
        secondary = [name for name in named if name not in self.primary]
        header = " ".join([*bounds, *(["|", *secondary] if secondary else [])])
        return "\n".join([header, *(" ".join(option) for option in self.options), ""])


def exact(options: list[list[str]], rng: random.Random, items: Iterable[str] | None = None) -> Matrix:
    """A matrix whose order gives no hint. Each of `items`, or every item, is used once."""
    names = sorted(set(items or itertools.chain(*options)))
    rng.shuffle(names)
    rng.shuffle(options)
    return Matrix(options, dict.fromkeys(names, (1, 1)))


def latin_square(size: int, rng: random.Random) -> list[list[int]]:
    """Each row is a random matching of the columns with the symbols that they still lack."""
    rows: list[list[int]] = []
    lacking = [list(range(size)) for _ in range(size)]

    def match(column: int, owners: dict[int, int], seen: set[int]) -> bool:
        for symbol in rng.sample(lacking[column], len(lacking[column])):
            if symbol not in seen:
                seen.add(symbol)
                if symbol not in owners or match(owners[symbol], owners, seen):
                    owners[symbol] = column
                    return True
        return False

    for _ in range(size):
        owners: dict[int, int] = {}
        for column in rng.sample(range(size), size):
            match(column, owners, set())
        rows.append(sorted(owners, key=owners.__getitem__))
        for column, symbol in enumerate(rows[-1]):
            lacking[column].remove(symbol)
    return rows


def completion(grid: list[list[int]], box: int, holes: float, rng: random.Random) -> Matrix:
    size = len(grid)

    def items(row: int, column: int, symbol: int) -> list[str]:
        boxes = [f"b{row // box}_{column // box}_{symbol}"] if box else []
        return [f"p{row}_{column}", f"r{row}_{symbol}", f"c{column}_{symbol}", *boxes]

    blanks = sorted(rng.sample(list(itertools.product(range(size), repeat=2)), round(holes * size * size)))
    wanted = {item for row, column in blanks for item in items(row, column, grid[row][column])}
    options = [items(row, column, symbol) for row, column in blanks for symbol in range(size)]
    return Matrix([option for option in options if wanted.issuperset(option)], dict.fromkeys(sorted(wanted), (1, 1)))


def sudoku(box: int, holes: float, rng: random.Random) -> Matrix:
    def lines() -> list[int]:
        return [box * band + line for band in rng.sample(range(box), box) for line in rng.sample(range(box), box)]

    rows, columns, size = lines(), lines(), box * box
    grid = [[(box * (row % box) + row // box + column) % size for column in columns] for row in rows]
    return completion(grid, box, holes, rng)


def colouring(vertices: int, density: float, colours: int, rng: random.Random) -> Matrix:
    """A random graph. It may have no colouring."""
    edges = rng.sample(list(itertools.combinations(range(vertices), 2)), round(density * vertices))
    options = [
        [f"v{vertex}", *(f"e{index}_{colour}" for index, edge in enumerate(edges) if vertex in edge)]
        for vertex in range(vertices)
        for colour in range(colours)
    ]
    return Matrix(options, {f"v{vertex}": (1, 1) for vertex in range(vertices)})


def nonogram(size: int, ink: float, rng: random.Random) -> Matrix:
    """An option places one block and the gap before it. A coloured item tells the next block where it ended."""
    picture = {(y, x): rng.random() < ink for y in range(size) for x in range(size)}
    lines = [[(y, x) for x in range(size)] for y in range(size)] + [[(y, x) for y in range(size)] for x in range(size)]
    options = []
    for number, line in enumerate(lines):
        blocks = [len(list(run)) for is_inked, run in itertools.groupby(line, picture.__getitem__) if is_inked]
        slack = size + 1 - sum(blocks) - len(blocks)
        for index, length in enumerate(blocks):
            first, is_last = sum(blocks[:index]) + index, index == len(blocks) - 1
            for begin, start in itertools.combinations_with_replacement(range(first, first + slack + 1), 2):
                end = size if is_last else start + length + 1
                cells = [f"{line[at][0]}_{line[at][1]}:{int(start <= at < start + length)}" for at in range(begin, end)]
                links = [f"k{number}_{index}:{begin}"] * (index > 0) + [f"k{number}_{index + 1}:{end}"] * (not is_last)
                if index > 0 or begin == 0:
                    options.append([f"L{number}_{index}", *cells, *links])
    return Matrix(options, {option[0]: (1, 1) for option in options})


def roster(nurses: int, weeks: int, rng: random.Random) -> Matrix:
    """Three shifts a day, no early one after a night, some days off, and loads that are as even as can be."""
    staff = [nurses // 4, nurses // 4, nurses // 6]
    load = 7 * weeks * sum(staff) // nurses
    primary = {f"s{day}_{shift}": (need, need) for day in range(7 * weeks) for shift, need in enumerate(staff)}
    options = []
    for nurse in range(nurses):
        primary |= {f"n{nurse}": (load, load + 1)} | {f"w{nurse}_{week}": (4, 5) for week in range(weeks)}
        for day in (day for day in range(7 * weeks) if rng.random() > 0.1):
            for shift, rest in enumerate([[f"rest{nurse}_{day}"], [], [f"rest{nurse}_{day + 1}"]]):
                options.append([f"s{day}_{shift}", f"n{nurse}", f"w{nurse}_{day // 7}", f"d{nurse}_{day}", *rest])
    return Matrix(options, primary)


def edge_matching(size: int, colours: int, rng: random.Random) -> Matrix:
    def seams(y: int, x: int) -> list[str | None]:
        names = [f"h{y}_{x}", f"v{y}_{x + 1}", f"h{y + 1}_{x}", f"v{y}_{x}"]
        return [name if inner else None for name, inner in zip(names, [y, size - 1 - x, size - 1 - y, x], strict=True)]

    cells = list(itertools.product(range(size), repeat=2))
    paint = {seam: 1 + rng.randrange(colours) for cell in cells for seam in seams(*cell) if seam}
    options = []
    for tile, home in enumerate(cells):
        sides = [paint[seam] if seam else 0 for seam in seams(*home)]
        for (y, x), turn in itertools.product(cells, range(4)):
            pairs = list(zip(seams(y, x), sides[turn:] + sides[:turn], strict=True))
            if all(bool(seam) == bool(side) for seam, side in pairs):
                options.append([f"t{tile}", f"p{y}_{x}", *(f"{seam}:{side}" for seam, side in pairs if seam)])
    return exact(options, rng, [item for option in options for item in option[:2]])


def poses(shape: Iterable[Cell]) -> list[Shape]:
    found, cells = set(), list(shape)
    for turn in range(8):
        cells = [(x, y) if turn == 4 else (x, -y) for y, x in cells]
        top, left = min(y for y, _ in cells), min(x for _, x in cells)
        found.add(frozenset((y - top, x - left) for y, x in cells))
    return sorted(found, key=sorted)


def placements(shape: Iterable[Cell], board: set[Cell]) -> Iterator[list[str]]:
    for pose, (top, left) in itertools.product(poses(shape), sorted(board)):
        first = min(pose)
        cells = sorted((y - first[0] + top, x - first[1] + left) for y, x in pose)
        if board.issuperset(cells):
            yield [f"{y}_{x}" for y, x in cells]


def rectangle(height: int, width: int) -> set[Cell]:
    return set(itertools.product(range(height), range(width)))


def tiling(rows: str, board: set[Cell], rng: random.Random) -> Matrix:
    shape = [(y, x) for y, row in enumerate(rows.split()) for x, mark in enumerate(row) if mark == "#"]
    return exact(list(placements(shape, board)), rng, [f"{y}_{x}" for y, x in board])


def holed(size: int, black: int, white: int, rng: random.Random) -> set[Cell]:
    """A square without so many cells of each colour of the chessboard."""
    board = rectangle(size, size)
    for parity, holes in enumerate([black, white]):
        board -= set(rng.sample(sorted(cell for cell in board if sum(cell) % 2 == parity), holes))
    return board


def whole_set(size: int, board: set[Cell], rng: random.Random) -> Matrix:
    shapes = [frozenset([(0, 0)])]
    for _ in range(size - 1):
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        grown = {shape | {(y + dy, x + dx)} for shape in shapes for y, x in shape for dy, dx in steps}
        shapes = sorted({poses(shape)[0] for shape in grown if len(shape) > len(shapes[0])}, key=sorted)
    options = [[f"P{index}", *cells] for index, shape in enumerate(shapes) for cells in placements(shape, board)]
    return exact(options, rng)


def langford(pairs: int, rng: random.Random) -> Matrix:
    slots = [(digit, at) for digit in range(1, pairs + 1) for at in range(2 * pairs - digit - 1)]
    return exact([[f"d{digit}", f"s{at}", f"s{at + digit + 1}"] for digit, at in slots], rng)


def queens(size: int, rng: random.Random) -> Matrix:
    options = [[f"r{y}", f"c{x}", f"a{x + y}", f"b{size + x - y}"] for y, x in sorted(rectangle(size, size))]
    return exact(options, rng, [item for option in options for item in option[:2]])


def steiner(points: int, rng: random.Random) -> Matrix:
    triples = itertools.combinations(range(points), 3)
    return exact([[f"{a}_{b}" for a, b in itertools.combinations(triple, 2)] for triple in triples], rng)


Kinds = dict[str, Callable[[random.Random], Matrix]]
TIGHT: Kinds = {
    "sudoku-25": lambda rng: sudoku(5, 0.55, rng),
    "latin-33": lambda rng: completion(latin_square(33, rng), 0, 0.38, rng),
    "colour-3": lambda rng: colouring(350, 2.3, 3, rng),
    "nonogram-25": lambda rng: nonogram(25, 0.48, rng),
    "roster": lambda rng: roster(12, 4, rng),
}
OTHERS: Kinds = {
    "colour-5": lambda rng: colouring(80, 6.2, 5, rng),
    "edge-matching": lambda rng: edge_matching(7, 7, rng),
    "t-tetrominoes-none": lambda rng: tiling("### .#.", rectangle(20, 22), rng),
    "dominoes-holes": lambda rng: tiling("##", holed(30, 10, 8, rng), rng),
    "l-trominoes-holes": lambda rng: tiling("## #.", holed(40, 23, 23, rng), rng),
    "y-pentominoes": lambda rng: tiling("#### .#..", rectangle(20, 20), rng),
    "hexominoes": lambda rng: whole_set(6, rectangle(11, 19) | {(11, 9)}, rng),
    "latin-50-loose": lambda rng: completion(latin_square(50, rng), 0, 0.8, rng),
    "langford-64": lambda rng: langford(64, rng),
    "queens-200": lambda rng: queens(200, rng),
    "steiner-37": lambda rng: steiner(37, rng),
}
