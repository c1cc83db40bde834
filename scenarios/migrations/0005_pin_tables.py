"""Pin the tables that the first release stored to its rulebooks."""

from typing import Any

from django.db import migrations

from rulebooks import first_release
from rules.games import all_companions


def pin(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("scenarios", "Table").objects
    stored = apps.get_model("rulebooks", "StoredRulebook").objects
    for kind in set(tables.values_list("kind", flat=True)):
        game_key = all_companions()[kind][0].key if kind in all_companions() else kind
        tables.filter(kind=kind).update(rulebook=first_release.store(stored, game_key))


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0004_rulebooks")]

    operations = [migrations.RunPython(pin)]
