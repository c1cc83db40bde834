from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_initial")]

    operations = [
        migrations.RemoveConstraint(
            model_name="crew",
            name="one_crew_per_name",
        ),
        migrations.AddConstraint(
            model_name="crew",
            constraint=models.UniqueConstraint(
                fields=("campaign", "name"), name="one_crew_per_spelling"
            ),
        ),
    ]
