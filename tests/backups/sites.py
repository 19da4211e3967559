from tests.site import Site


def new_site(folder, **environment):
    """On SQLite and the real settings, unless told otherwise, whatever the suite runs on."""
    own = {"DJANGO_SETTINGS_MODULE": "boardgames.settings", "DATABASE_URL": "", "REDIS_URL": ""}
    return Site(folder, **own | environment)


def refusal(site, *arguments):
    """The one line with which a command fails."""
    done = site.run(*arguments)
    assert done.returncode == 1, done.stdout
    (line,) = done.stderr.splitlines()
    return line
