"""Static files: hashed and compressed into the data folder, and served from there."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]

RELATIVE_IMPORT = r"""(?P<matched>\b(?P<lead>from\s*|import\s*\(?)["'](?P<url>\.\.?/.+?\.js)["'])"""


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes what our ES modules import, so that a cached one never meets a newer one."""

    # Django's own switch covers every script, and trips over the comments in htmx's.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((RELATIVE_IMPORT, '%(lead)s"%(url)s"'),)),
    )


def collect() -> None:
    """Collect the static files, unless the folder already holds just these."""
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    fingerprint = _fingerprint()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    # Cleared, because collectstatic goes by dates and would keep a newer file after a downgrade.
    call_command("collectstatic", interactive=False, clear=stamp.parent.exists(), verbosity=0)
    stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode())
            digest.update(Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
