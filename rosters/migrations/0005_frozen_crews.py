from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rosters", "0004_plain_groupings")]

    operations = [
        migrations.CreateModel(
            name="FrozenCrew",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("faction", models.CharField(max_length=60)),
                ("changes", models.JSONField(default=list)),
                ("whole", models.TextField(blank=True, default="")),
                ("crew", models.ForeignKey("rosters.crew", models.CASCADE, related_name="frozen")),
            ],
        ),
    ]
