from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0005_pin_tables")]

    operations = [
        migrations.AlterField(
            "table",
            "rulebook",
            models.ForeignKey("rulebooks.storedrulebook", models.PROTECT, related_name="+"),
        ),
    ]
