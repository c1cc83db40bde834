from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_tally_special_forfeits"),
    ]

    operations = [
        migrations.AlterField(
            model_name="sequence",
            name="kind",
            field=models.CharField(
                choices=[
                    ("founding", "Founding"),
                    ("preparing", "Preparing"),
                    ("battle", "Battle"),
                    ("actions", "Actions"),
                    ("income", "Income"),
                    ("ranks", "Ranks"),
                    ("update", "Update"),
                    ("spending", "Spending"),
                ],
                max_length=16,
            ),
        ),
    ]
