from typing import Any

from django.db import migrations


def drop_links(apps: Any, schema_editor: Any) -> None:
    """A correction plays income again, so a deed no longer says what it rested on."""
    entries = apps.get_model("rosters", "Entry").objects
    for pk, groupings in list(entries.exclude(groupings=[]).values_list("pk", "groupings")):
        plain = [{key: each[key] for key in ("label", "places", "is_aside")} for each in groupings]
        entries.filter(pk=pk).update(groupings=plain)


class Migration(migrations.Migration):
    dependencies = [("rosters", "0003_struck")]

    operations = [migrations.RunPython(drop_links, migrations.RunPython.noop)]
