import re
from pathlib import Path

from boardgames.privacy import periods


def test_the_page_and_the_manual_give_the_periods_that_the_code_keeps(client, db):
    days = sorted(periods.in_days().values())
    on_the_page = re.findall(r"<td>(\d+)&nbsp;days?\s*</td>", client.get("/privacy/").text)
    assert sorted(map(int, on_the_page)) == days
    manual = (Path(__file__).parents[2] / "docs/operators/personal-data.md").read_text()
    assert sorted(map(int, re.findall(r"\| (\d+)(?: days)? \|", manual))) == days
