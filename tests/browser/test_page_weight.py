import re

import pytest

LIMIT = 100_000
HASHED = re.compile(r"/static/.+\.[0-9a-f]{12}\.\w+$")
LOADED = """() => ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type))
    .map(({name, transferSize}) => [name, transferSize])"""


@pytest.mark.parametrize(("slug", "seats"), [("soluna", 2), ("teatime", 4), ("yellowhouse", 2)])
def test_a_first_load_is_light_and_all_our_own_and_then_cached(new_match, site, slug, seats):
    page = new_match(slug, seats).open()
    page.wait_for_load_state("networkidle")
    sizes = {}
    for url, size in page.evaluate(LOADED):  # A file that is used twice is listed twice.
        sizes[url] = sizes.get(url, 0) + size
    print(f"{slug}: {sum(sizes.values())} bytes in {len(sizes)}, {sizes[page.url]} for the page")
    assert all(url.startswith(f"{site.url}/") for url in sizes)
    assert all(sizes.values())
    assert sum(sizes.values()) < LIMIT

    for url in sizes:
        if "/static/" in url:
            assert HASHED.search(url)
            assert "immutable" in page.request.head(url).headers["cache-control"]
