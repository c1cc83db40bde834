from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0003_keep_typed_libraries"), ("rulebooks", "0001_initial")]

    operations = [
        migrations.AddField(
            "table",
            "rulebook",
            models.ForeignKey(
                "rulebooks.storedrulebook", models.PROTECT, null=True, related_name="+"
            ),
        ),
    ]
