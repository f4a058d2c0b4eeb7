"""Draws the chart of the performance page from that page's tables. Run it after they change."""

import math
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
PAGE, CHART = DOCS / "reference/performance.md", DOCS / "images/performance.svg"
# Each line of the chart: the job, and the peer whose columns are headed "Times PEER".
LINES = [
    ("Counting", "dlx"),
    ("Finding", "Kissat"),
    ("Finding", "CP-SAT"),
    ("Optimising", "HiGHS"),
    ("Taking apart", "BurrTools"),
]
LEFT, DECADE, TOP, PITCH = 200, 112, 52, 46
DECADES = range(-1, 5)
WIN, LOSS, INK = "#0072b2", "#d55e00", "#1f2733"


def ratios(page: str, peer: str) -> Iterator[tuple[str, float]]:
    """The name and the ratio of each row that was set beside the peer. Means, which are bold, are left out."""
    for table in re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE):
        heading, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines())
        columns = [number for number, title in enumerate(heading) if title.replace("`", "") == f"Times {peer}"]
        for row in rows:
            if not row[0].startswith("**"):
                yield from ((row[0], float(row[column].lstrip("> ").replace(",", ""))) for column in columns)


def across(ratio: float) -> float:
    return round(LEFT + DECADE * (math.log10(ratio) - DECADES[0]), 1)


def shapes(page: str) -> Iterator[str]:
    bottom = TOP + PITCH * len(LINES)
    yield '<text x="16" y="28" font-weight="bold">How many times as fast Tenfold is, on one core</text>'
    for decade in DECADES:
        x = across(10**decade)
        yield f'<path d="M{x} {TOP}V{bottom}" stroke="{"#d9dce1" if decade else INK}"/>'
        yield f'<text x="{x}" y="{bottom + 20}" text-anchor="middle">{10**decade:,}</text>'
    for number, (job, peer) in enumerate(LINES):
        y = TOP + PITCH * number + PITCH // 2
        yield f'<text x="16" y="{y + 5}"><tspan font-weight="bold">{job}</tspan>: {peer}</text>'
        for place, (name, ratio) in enumerate(sorted(ratios(page, peer), key=lambda row: row[1])):
            # Neighbours take turns in height, so that they hide each other less.
            spot = f'cx="{across(ratio)}" cy="{y + 8 * (place % 3 - 1)}" r="5" fill="{WIN if ratio >= 1 else LOSS}"'
            yield f'<circle {spot} opacity=".75"><title>{escape(name)}: {ratio:g}</title></circle>'


def chart(page: str) -> str:
    width, height = across(10 ** DECADES[-1]) + 40, TOP + PITCH * len(LINES) + 36
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif"'
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([f'{opening} font-size="14" fill="{INK}">', paper, *shapes(page), "</svg>\n"])


if __name__ == "__main__":
    CHART.write_text(chart(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
