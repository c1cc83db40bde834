import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0018_gazette_topic"),
        ("rosters", "0008_holding_titles"),
    ]

    operations = [
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "crew",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to="rosters.crew",
                    ),
                ),
                ("results", models.JSONField(default=list)),
                ("tallies", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="edition",
            field=models.UUIDField(default=uuid.uuid4),
        ),
    ]
