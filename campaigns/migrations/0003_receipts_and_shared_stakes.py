import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_initial"),
        ("rosters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="stake_winner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="rosters.crew",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="version",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("request_id", models.UUIDField()),
                ("action", models.CharField(max_length=30)),
                ("digest", models.CharField(max_length=64)),
                ("made", models.UUIDField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "request_id", "action"), name="one_receipt_per_request"
                    )
                ],
            },
        ),
    ]
