from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_drop_unconfirmed_email"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignUpChoice",
            fields=[
                (
                    "setting",
                    models.CharField(
                        choices=[
                            ("open", "Anyone"),
                            ("invited", "Only those with a campaign’s invite"),
                            ("closed", "Nobody: the owner makes each account"),
                        ],
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "chosen",
                    models.CharField(
                        choices=[
                            ("open", "Anyone"),
                            ("invited", "Only those with a campaign’s invite"),
                            ("closed", "Nobody: the owner makes each account"),
                        ],
                        max_length=8,
                    ),
                ),
            ],
        ),
    ]
