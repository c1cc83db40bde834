"""A chat that takes the standings takes the gazette too."""

from typing import Any

from django.db import migrations


def subscribe(apps: Any, schema_editor: Any) -> None:
    for webhook in apps.get_model("campaigns", "Webhook").objects.all():
        if "standings" in webhook.topics:
            webhook.topics = [*webhook.topics, "gazette"]
            webhook.save(update_fields=["topics"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0017_pictures_map_and_gazette")]
    operations = [migrations.RunPython(subscribe, migrations.RunPython.noop)]
