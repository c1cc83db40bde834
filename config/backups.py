"""The whole site in one file, which restores onto either database and into any later release.

A backup is a zip: a manifest naming the migrations that its rows were written under, and a file of
JSON lines for each table. Restoring builds that same schema, fills it, and migrates on from there.
The pictures that its rows name are in a folder of the zip, or else in one beside it.
"""

import io
import json
import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import StateApps
from django.db.models import Model, Q
from django.utils import timezone

from campaigns.core.pictures import files as pictures
from campaigns.models import Picture
from config import backed_pictures
from rules.engine.refusal import Refusal
from web.instants import one_instant
from web.private import replacing

FORMAT, VERSION, MANIFEST = "aftermath-backup", 1, "manifest.json"
APPS = ("account", "accounts", "campaigns", "rosters", "rulebooks", "scenarios", "socialaccount")
BATCH = 500
Migration = tuple[str, str]


def back_up(path: Path, *, shares_pictures: bool = False) -> int:
    """Write the site as it stood at one instant, without holding up play. Returns its rows.

    It takes its name only once it has been read back. One that `shares_pictures` keeps them in a
    folder beside it, which the others there use too.
    """
    if not holds_data():
        raise Refusal(f"This site holds no data. Is {settings.DATA_DIR} the right data folder?")
    if path.exists() and not _is_replaceable(path):
        raise Refusal(f"{path} is not an Aftermath backup, so it is left alone. Pick another name.")
    with pictures.undisturbed(), replacing(path) as draft:
        with one_instant(), ZipFile(draft, "w", ZIP_DEFLATED) as archive:
            schema = _schema_at(applied := _applied())
            rows = {_name(model): _write(archive, model) for model in _models(schema)}
            kept = backed_pictures.store(
                _pictures_in(schema), path.parent if shares_pictures else archive
            )
            made = {"format": FORMAT, "version": VERSION, "made_at": timezone.now().isoformat()}
            held = {"migrations": applied, "rows": rows, "pictures": kept}
            archive.writestr(MANIFEST, json.dumps(made | held))
        _read_back(draft, path.parent)
    return sum(rows.values())


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def back_up_aside(occasion: str) -> Path:
    """Back up into the data folder."""
    path = folder() / f"{timezone.now():%Y%m%d-%H%M%S}-{occasion}.zip"
    path.parent.mkdir(exist_ok=True)
    back_up(path, shares_pictures=True)
    return path


def pictures_of(path: Path) -> list[str]:
    """The hashes of those that a backup needs."""
    with ZipFile(path) as archive:
        return list(json.loads(archive.read(MANIFEST)).get("pictures", []))


def _read_back(file: BinaryIO, beside: Path) -> None:
    """Reading a part to its end checks it against its checksum."""
    try:
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            for name, count in manifest["rows"].items():
                with archive.open(name) as lines:
                    if sum(isinstance(json.loads(line), dict) for line in lines) != count:
                        raise ValueError(f"{name} has lost rows")
            for digest in manifest["pictures"]:
                if not backed_pictures.read(digest, archive, beside):
                    raise ValueError(f"the picture {digest} is missing")
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise Refusal(f"The backup did not read back as it was written: {error}.") from None


def holds_data() -> bool:
    models = _models(_schema_at(_applied()))
    return any(model._base_manager.exists() for model in models)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def restore(path: Path, *, without_pictures: bool = False) -> int:
    """Replace the whole database, in one transaction, so that a damaged file changes nothing."""
    try:
        with ZipFile(path) as archive:
            applied, rows = _read_manifest(archive)
            lost = backed_pictures.put_back(pictures_of(path), archive, path.parent)
            if lost and not without_pictures:
                raise Refusal(
                    f"{len(lost)} of its picture files are not in a folder called pictures "
                    f"beside {path.name}. Copy that too, or add --without-pictures."
                )
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_everything()
                last_of_each_app = dict(sorted(applied))
                MigrationExecutor(connection).migrate([*last_of_each_app.items()])
                _fill(archive, _models(_schema_at(applied)), rows)
                _migrate_onward()
                Picture.objects.filter(Q(large__in=lost) | Q(small__in=lost)).delete()
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise Refusal(f"{path.name} is damaged, or is not a backup: {error}.") from None
    except (KeyError, TypeError, ValueError, ValidationError, DatabaseError) as error:
        raise Refusal(f"{path.name} does not hold a whole site: {error}") from None
    return sum(rows.values())


def _is_replaceable(path: Path) -> bool:
    """An earlier backup, or an empty file such as `mktemp` makes."""
    if not path.is_file():
        return False
    try:
        with ZipFile(path) as archive:
            return bool(json.loads(archive.read(MANIFEST))["format"] == FORMAT)
    except (BadZipFile, zlib.error, LookupError, RuntimeError, TypeError, ValueError):
        return path.stat().st_size == 0


def _applied() -> list[Migration]:
    loader = MigrationExecutor(connection).loader
    ours = sorted(key for key in loader.applied_migrations if key[0] in APPS)
    _check_known(ours, "This database")
    return ours


def _check_known(migrations: Iterable[Migration], whose: str) -> None:
    known = MigrationExecutor(connection).loader.graph.nodes
    if unknown := [".".join(key) for key in migrations if key not in known]:
        raise Refusal(f"{whose} is from a newer Aftermath ({unknown[0]}). Upgrade first.")


def _schema_at(migrations: list[Migration]) -> StateApps:
    return MigrationExecutor(connection).loader.project_state(migrations).apps


def _models(schema: StateApps) -> list[type[Model]]:
    """Our own tables. Sessions and Django's permissions are left behind."""
    return [
        model
        for model in schema.get_models(include_auto_created=True)
        if all(each._meta.app_label in APPS for each in (model, *_targets(model)))
    ]


def _targets(model: type[Model]) -> list[Any]:
    return [field.related_model for field in model._meta.fields if field.related_model]


def _pictures_in(schema: StateApps) -> list[str]:
    kept = (m for m in schema.get_models() if m._meta.label_lower == "campaigns.picture")
    rows = (row for model in kept for row in model._base_manager.values_list("large", "small"))
    return sorted({digest for row in rows for digest in row})


def _name(model: type[Model]) -> str:
    return f"{model._meta.label_lower}.jsonl"


def _write(archive: ZipFile, model: type[Model]) -> int:
    count = 0
    with archive.open(_name(model), "w", force_zip64=True) as file:
        for row in model._base_manager.order_by("pk").values().iterator(BATCH):
            file.write(f"{json.dumps(row, default=str)}\n".encode())
            count += 1
    return count


def _read_manifest(archive: ZipFile) -> tuple[list[Migration], dict[str, int]]:
    manifest = json.loads(archive.read(MANIFEST)) if MANIFEST in archive.namelist() else None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise Refusal("That zip is not an Aftermath backup.")
    if manifest["version"] > VERSION:
        raise Refusal("That backup is from a newer Aftermath. Upgrade first.")
    migrations = [(app, name) for app, name in manifest["migrations"]]
    _check_known(migrations, "That backup")
    return migrations, manifest["rows"]


def _migrate_onward() -> None:
    """PostgreSQL alters no table that has checks outstanding, so make them after each step."""

    def check(event: str, *details: object) -> None:
        if event == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, check)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", verbosity=0)  # For Django's content types and permissions.


def _drop_everything() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    ours = {"django_migrations", *connection.introspection.django_table_names()}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if table in ours or table.startswith(tuple(f"{app}_" for app in APPS)):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _fill(archive: ZipFile, models: list[type[Model]], rows: dict[str, int]) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # Migrating made some immediate.
            # The first release left it to each database to say which names differ only in case.
            cursor.execute("DROP INDEX IF EXISTS one_crew_per_name")
    for model in models:
        for field in model._meta.fields:
            vars(field).update(auto_now=False, auto_now_add=False)  # These models are copies.
        with io.TextIOWrapper(archive.open(_name(model)), encoding="utf-8") as lines:
            while batch := [model(**json.loads(line)) for line in islice(lines, BATCH)]:
                model._base_manager.bulk_create(batch)
        if model._base_manager.count() != rows[_name(model)]:
            raise ValueError(f"{_name(model)} has lost or gained rows.")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
