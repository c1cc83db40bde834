from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0012_pin_and_shrink")]

    operations = [
        migrations.RemoveField("side", "whole_before"),
        migrations.RemoveField("sequence", "whole_start"),
        migrations.RemoveField("sequence", "whole_answered_for"),
        migrations.RemoveField("sequence", "changes"),
        migrations.AlterField(
            "side",
            "before",
            models.ForeignKey("rosters.frozencrew", models.RESTRICT, related_name="sides"),
        ),
        migrations.AlterField(
            "houserules",
            "rulebook",
            models.ForeignKey("rulebooks.storedrulebook", models.PROTECT, related_name="+"),
        ),
        migrations.AddIndex(
            "sequence", models.Index(fields=["crew", "status"], name="sequences_by_status")
        ),
    ]
