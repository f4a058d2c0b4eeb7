import runpy
from pathlib import Path


def test_the_chart_shows_the_tables_as_they_are():
    script = runpy.run_path(str(Path(__file__).parents[1] / "benches/chart.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert all(len(list(script["ratios"](page, peer))) > 5 for _, peer in script["LINES"])
    assert script["CHART"].read_text(encoding="utf-8") == script["chart"](page), "run python/benches/chart.py"
