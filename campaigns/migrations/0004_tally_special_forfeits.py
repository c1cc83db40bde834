from typing import Any

from django.db import migrations


def tally(apps: Any, schema_editor: Any) -> None:
    """A Special Scenario that was won without a sequence, as by forfeit, is a win all the same."""
    winners = apps.get_model("campaigns", "Side").objects.using(schema_editor.connection.alias)
    for side in winners.filter(
        battle__campaign__game_key="blightmeer",
        battle__fixture__round__kind__in=["special", "finale"],
        result="won",
    ):
        side.tallies["special_wins"] = 1
        side.save(update_fields=["tallies"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_receipts_and_shared_stakes")]

    operations = [migrations.RunPython(tally, migrations.RunPython.noop)]
