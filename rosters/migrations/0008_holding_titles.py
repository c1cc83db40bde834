from typing import Any

from django.db import migrations, models

from rules.engine.moods import PLAIN
from rules.games import all_games


def name_them(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        game = all_games().get(campaign.game_key)
        names = (game.mood if game else PLAIN).place_names(campaign.name, ())
        for holding in campaign.holdings.order_by("name", "pk"):
            holding.title = next(names)
            holding.save(update_fields=["title"])


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0007_own_crews"),
    ]

    operations = [
        migrations.AddField(
            model_name="holding",
            name="title",
            field=models.CharField(blank=True, default="", max_length=30),
        ),
        migrations.RunPython(name_them, migrations.RunPython.noop),
    ]
