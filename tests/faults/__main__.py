"""The fault run. docs/operators/faults.md says what it does."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tests.faults.run import WEIGHTS, Run

MOST_FAULTS = 1000

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
parser.add_argument("--setup", choices=WEIGHTS, help="default: both, which share the faults")
parser.add_argument("--faults", type=int, default=100)
parser.add_argument("--seed", type=int, default=1)
asked = parser.parse_args()
if not 1 <= asked.faults <= MOST_FAULTS:
    parser.error(f"--faults must be from 1 to {MOST_FAULTS}")

on_sqlite = asked.faults * 2 // 5
shares = {"sqlite": on_sqlite, "postgres": asked.faults - on_sqlite}
failed = False
for setup, faults in ({asked.setup: asked.faults} if asked.setup else shares).items():
    with tempfile.TemporaryDirectory(prefix="boardgames-faults-") as folder:
        result = Run(Path(folder), setup, faults, asked.seed).go()
    problems = result.pop("problems")
    print(setup, json.dumps(result), *problems or ["Every check passed."], sep="\n", flush=True)
    failed = failed or bool(problems)
sys.exit(failed)
