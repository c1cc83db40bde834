"""Files at and past each stated limit are refused by a process with little memory and time."""

import json
import subprocess
import sys
from itertools import repeat

import pytest

from campaigns.transfer.exports import limits
from campaigns.transfer.exports.packing import packed
from tests.config.site import Site

READ = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[2]) * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
import django
django.setup()
from campaigns.transfer.exports import reading
from rules.engine.refusal import Refusal
from rules.games import all_games
from rules.site import rule_files
from tests.files import preview

raw, game = sys.stdin.buffer.read(), all_games()["necromunda"]
try:
    match sys.argv[1]:
        case "campaign":
            reading.read(raw)
        case "roster":
            preview(raw, game.key)
        case "rules":
            rule_files.overlay_from(game, rule_files.decoded(raw))
except Refusal as refusal:
    print(refusal.message)
"""
HEAD = '{"format": "aftermath-campaign", "version": 2, '
ROSTER = '{"format": "aftermath-roster", "version": 1, "game": "necromunda", "crew": {"marks": %s}}'
RULES = (
    '{"format": "aftermath-house-rules", "format_version": 1, "game": "necromunda", "rules": %s}'
)


def many(item, count):
    return "[" + ",".join([item] * count) + "]"


def keys(count):
    return json.dumps(dict.fromkeys(map(str, range(count)), 0))


def packing(text, times):
    return f'{HEAD}"ledger": "{packed(repeat(text, times))}"}}'


# Each is its reader, its text, the megabytes that it may take, and the cause that is given.
FILES = {
    "empty rows": (
        "campaign",
        lambda: f'{HEAD}"sequences": {many("{}", 99_000)}}}',
        250,
        "missing",
    ),
    "too many rows": ("campaign", lambda: f'{HEAD}"sides": {many("{}", 100_001)}}}', 250, "rows"),
    "empty parts of a row": (
        "campaign",
        lambda: f'{HEAD}"crews": [{{"marks": {many("{}", 2_400_000)}}}]}}',
        500,
        "missing",
    ),
    "unknown keys": ("campaign", lambda: f'{HEAD}"crews": [{keys(2_000_000)}]}}', 500, "keys"),
    "too many values": ("campaign", lambda: many("0", limits.MOST_VALUES + 1), 250, "values"),
    "too big": ("campaign", lambda: " " * (limits.MOST_BYTES + 1), 250, "50 MB"),
    "too deep": ("campaign", lambda: "[" * 1_000_000, 250, "nested"),
    "a long text": ("campaign", lambda: f'{HEAD}"x": "{"x" * 40_000_000}"}}', 350, "characters"),
    "a long number": ("campaign", lambda: f'{HEAD}"x": {"9" * 4000}}}', 250, "number"),
    "a packed row": ("campaign", lambda: packing(b" " * 2**20, 900), 250, "4 MB"),
    "packed rows": ("campaign", lambda: packing(b"{}" + b" " * 2**20 + b"\n", 900), 250, "200 MB"),
    "tiny packed rows": ("campaign", lambda: packing(b"{}\n" * 1000, 9000), 250, "packed rows"),
    "a roster's empty marks": ("roster", lambda: ROSTER % many("{}", 49_000), 250, "damaged"),
    "a roster's parts": ("roster", lambda: ROSTER % many("{}", 400_000), 250, "50,000"),
    "a big roster": ("roster", lambda: "a,b\n" * 400_000, 250, "1.5 MB"),
    "a sheet's rows": ("roster", lambda: "Name,Cost\n" + "a,1\n" * 300_000, 250, "2,100"),
    "a sheet's columns": ("roster", lambda: "Name" + ",x" * 600_000, 250, "100"),
    "empty house rules": (
        "rules",
        lambda: RULES % f'{{"extras": {many("{}", 60_000)}}}',
        250,
        "damaged",
    ),
    "big house rules": ("rules", lambda: " " * 600_000, 250, "500 KB"),
}


@pytest.mark.parametrize("name", FILES)
def test_it_is_refused_with_its_cause(tmp_path, name):
    reader, text, megabytes, cause = FILES[name]
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="config.settings")

    command = [sys.executable, "-c", READ, reader, str(megabytes)]
    done = subprocess.run(command, input=text(), capture_output=True, text=True, **site.options)

    assert (done.returncode, done.stderr) == (0, "")
    assert cause in done.stdout
