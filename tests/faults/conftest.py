import resource

import pytest

from tests.faults.straining import MEMORY_CAP, limited


@pytest.fixture
def capped_site(site):
    """The served site, whose process cannot take much more memory than it has."""
    with open(f"/proc/{site.process.pid}/statm") as sizes:  # noqa: PTH123
        data = int(sizes.read().split()[5]) * resource.getpagesize()
    with limited(site, resource.RLIMIT_DATA, data + MEMORY_CAP):
        yield site
