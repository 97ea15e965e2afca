import json

import pytest
from typer.testing import CliRunner

from spacy_wsd.cli import workers
from spacy_wsd.cli.main import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in this process, in `tmp_path`. An error is raised, not printed."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        workers._load.cache_clear()
        done = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return invoke


@pytest.fixture
def records(run):
    """Runs a command, and gives the JSON Lines that it prints."""
    return lambda *args, **kw: [*map(json.loads, run(*args, **kw).stdout.splitlines())]
