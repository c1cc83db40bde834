import argparse
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from benchmarks import corrections, crowd, feel, history, imports, income, live, pages, pairing  # noqa: E402

PARTS = {
    "pages": pages.main,
    "feel": feel.main,
    "income": income.main,
    "crowd": crowd.main,
    "live": live.main,
    "corrections": corrections.main,
    "history": history.main,
    "imports": imports.main,
    "pairing": pairing.main,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS, action="append")
for name in parser.parse_args().only or PARTS:
    print(f"\n## {name}\n", flush=True)
    PARTS[name]()
