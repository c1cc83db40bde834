import django.db.models.deletion
from django.db import migrations, models

RESTRICT = django.db.models.deletion.RESTRICT


def frozen(name: str) -> "models.ForeignKey[models.Model | None, models.Model | None]":
    return models.ForeignKey("rosters.frozencrew", RESTRICT, null=True, related_name=name)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_keys_for_words"),
        ("rosters", "0005_frozen_crews"),
        ("rulebooks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            "campaign", "told_of_rulebook", models.CharField(blank=True, default="", max_length=64)
        ),
        migrations.AddField("campaign", "importing_since", models.DateTimeField(null=True)),
        migrations.AddField(
            "houserules",
            "rulebook",
            models.ForeignKey(
                "rulebooks.storedrulebook", models.PROTECT, null=True, related_name="+"
            ),
        ),
        migrations.RenameField("side", "before", "whole_before"),
        migrations.AddField("side", "before", frozen("sides")),
        migrations.RenameField("sequence", "start", "whole_start"),
        migrations.AddField("sequence", "start", frozen("starts")),
        migrations.RenameField("sequence", "answered_for", "whole_answered_for"),
        migrations.AddField("sequence", "answered_for", frozen("answers")),
        migrations.AddField(
            "sequence",
            "entry",
            models.ForeignKey("rosters.entry", RESTRICT, null=True, related_name="+"),
        ),
        migrations.AddField("sequence", "revised", models.JSONField(null=True)),
        migrations.AddField("sequence", "is_kept", models.BooleanField(default=False)),
    ]
