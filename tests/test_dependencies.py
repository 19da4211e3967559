"""What the site imports is declared, so that .ci/try-lowest tries its floor."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.site import ROOT

OWN = {"boardgames", "boardgames_compat", "games"}
FOR_TYPING_ONLY = {"django_stubs_ext"}


def canonical(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_library_that_the_site_imports_is_its_own_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["scale"]
    declared = {canonical(line) for line in needed if ">=" in line}
    source = "".join(file.read_text("utf-8") for own in OWN for file in (ROOT / own).rglob("*.py"))
    imported = re.findall(r"^ *(?:import (\w+)[\w.]*$|from (\w+)[\w.]* import )", source, re.M)
    libraries = (
        {"".join(names) for names in imported} - OWN - FOR_TYPING_ONLY - sys.stdlib_module_names
    )
    providers = packages_distributions()
    assert "django" in libraries
    assert {
        name for name in libraries if not declared & {*map(canonical, providers[name])}
    } == set()
