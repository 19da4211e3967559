from importlib import import_module

import pytest

from tests.games.random_play import as_bytes


@pytest.fixture
def call(tmp_path, capsys):
    def run(name, record, *options):
        path = tmp_path / "match.json"
        path.write_bytes(as_bytes(record))
        command = import_module(f"games.commands.{name}").Command
        status = command(name, [*options, str(path)]).run()
        return status, *capsys.readouterr()

    return run
