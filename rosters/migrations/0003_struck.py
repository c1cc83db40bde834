from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rosters", "0002_exact_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="struck",
            field=models.JSONField(default=list),
        ),
    ]
