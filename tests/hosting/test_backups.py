import json
import subprocess
from zipfile import ZipFile

import pytest

from tests.config.site import AFTERMATH, ROOT, Site, free_port, get, listens, postgresql, wait_until

SIMULATE = ("simulate", "--game", "necromunda", "--crews", "4", "--cycles", "2", "--json")


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows(path):
    """Each table's rows, in an order that does not depend on the database."""
    return {
        name: sorted(json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines())
        for name, text in contents(path).items()
        if name != "manifest.json"
    }


def rows_in(site, folder):
    site.run("backup", folder / "now.zip")
    return rows(folder / "now.zip")


def refusal(site, *arguments):
    done = subprocess.run([*AFTERMATH, *arguments], capture_output=True, text=True, **site.options)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The data folder of an embedded site with a season in it, and `site.zip`, its backup."""
    folder = tmp_path_factory.mktemp("played")
    Site(folder).run(*SIMULATE)
    Site(folder).run("backup", folder / "site.zip")
    return folder


@pytest.fixture(params=["embedded", "postgresql"])
def site(request, tmp_path):
    """An empty site."""
    if request.param == "embedded":
        yield Site(tmp_path)
    else:
        with postgresql() as url:
            yield Site(tmp_path, DATABASE_URL=url)


def test_a_backup_restores_row_for_row_and_play_goes_on(played, site, tmp_path):
    site.run("restore", played / "site.zip")

    assert rows_in(site, tmp_path) == rows(played / "site.zip")
    site.run(*SIMULATE)
    assert "All 8 crews agree" in site.run("audit")

    assert "already holds data" in refusal(site, "restore", played / "site.zip")
    site.run("restore", played / "site.zip", "--overwrite")
    (kept,) = (tmp_path / "backups").iterdir()
    assert len(rows(kept)["rosters.crew.jsonl"]) == 8
    assert "All 4 crews agree" in site.run("audit")


def test_a_backup_made_during_play_is_whole(site, tmp_path):
    port, copy = free_port(), Site(tmp_path / "copy")
    site.run("reset_link", "morgan", "--create")
    with site.start("serve", "--port", str(port)):
        wait_until(lambda: listens(port) and get(port, "/healthz")[0] == 200)
        with site.start("simulate", "--game", "necromunda", "--cycles", "100") as bots:
            wait_until(lambda: len(rows_in(site, tmp_path)["campaigns.battle.jsonl"]) > 3)
            assert bots.poll() is None

    copy.run("restore", tmp_path / "now.zip")

    assert "All 6 crews agree" in copy.run("audit")


def test_a_damaged_file_is_refused_and_changes_nothing(played, site, tmp_path):
    whole, parts = (played / "site.zip").read_bytes(), contents(played / "site.zip")
    manifest, middle = json.loads(parts["manifest.json"]), len(whole) // 2
    bad = tmp_path / "bad.zip"
    site.run("restore", played / "site.zip")

    for damaged in (b"", whole[:middle], whole[:middle] + bytes(50) + whole[middle + 50 :]):
        bad.write_bytes(damaged)
        assert "Nothing was changed" in refusal(site, "restore", bad, "--overwrite")
    for name, text, cause in (
        ("rosters.entry.jsonl", "", "lost or gained rows"),
        ("manifest.json", "{}", "not an Aftermath backup"),
        ("manifest.json", json.dumps(manifest | {"migrations": [["rosters", "9"]]}), "newer"),
    ):
        with ZipFile(bad, "w") as archive:
            for each, content in (parts | {name: text}).items():
                archive.writestr(each, content)
        assert cause in refusal(site, "restore", bad, "--overwrite")

    assert rows_in(site, tmp_path) == rows(played / "site.zip")


def test_a_site_backs_up_before_it_migrates(played, site, tmp_path):
    site.run("restore", played / "site.zip")
    site.run("audit")
    assert not (tmp_path / "backups").exists()
    site.run("migrate", "sessions", "zero")

    site.run("audit")

    (kept,) = (tmp_path / "backups").iterdir()
    assert rows(kept) == rows(played / "site.zip")


def test_the_first_releases_twin_names_and_shared_addresses_restore(site, tmp_path):
    parts = contents(ROOT / "tests/releases/0.1.0/site.zip")
    crews, users = (
        [json.loads(line) for line in parts[f"{name}.jsonl"].splitlines()]
        for name in ("rosters.crew", "accounts.user")
    )
    one, other, *_ = (row for row in crews if row["campaign_id"] == crews[0]["campaign_id"])
    one["name"], other["name"] = "Ödland Rats", "ödland rats"
    users[0]["email"] = users[1]["email"] = "Us@club.test"
    users[2]["username"] = f"(left {users[2]['id']})"
    for name, changed in (("rosters.crew", crews), ("accounts.user", users)):
        parts[f"{name}.jsonl"] = "".join(f"{json.dumps(row)}\n" for row in changed)
    with ZipFile(tmp_path / "old.zip", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)

    site.run("restore", tmp_path / "old.zip")

    now = {name: [*map(json.loads, lines)] for name, lines in rows_in(site, tmp_path).items()}
    assert {one["name"], other["name"]} <= {row["name"] for row in now["rosters.crew.jsonl"]}
    addresses = [(row["email"], row["verified"]) for row in now["account.emailaddress.jsonl"]]
    assert addresses == [("us@club.test", True)] * 2
    assert not any("(left" in row["username"] for row in now["accounts.user.jsonl"])
    assert "agree" in site.run("audit")
