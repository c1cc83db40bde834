import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import web.time_zones


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_finishing_times"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel("Story", "FeedItem"),
        migrations.AlterModelOptions(
            name="feeditem",
            options={"ordering": ["-pk"]},
        ),
        migrations.AddField(
            model_name="feeditem",
            name="by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="feeditem",
            name="kind",
            field=models.CharField(
                choices=[
                    ("news", "News"),
                    ("result", "Result"),
                    ("headline", "Headline"),
                    ("handed back", "A player gave up a crew"),
                ],
                default="news",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="feeditem",
            name="sequence",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="feed",
                to="campaigns.sequence",
            ),
        ),
        migrations.AlterField(
            model_name="announcement",
            name="text",
            field=models.TextField(validators=[django.core.validators.MaxLengthValidator(4000)]),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="approval_hours",
            field=models.PositiveSmallIntegerField(
                default=48,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(720),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="catch_up",
            field=models.PositiveIntegerField(
                default=0,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="cycle_days",
            field=models.PositiveSmallIntegerField(
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(90),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="grace_days",
            field=models.PositiveSmallIntegerField(
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(90),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="time_zone",
            field=models.CharField(
                default="UTC", max_length=64, validators=[web.time_zones.check_time_zone]
            ),
        ),
        migrations.AlterField(
            model_name="feeditem",
            name="battle",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="feed",
                to="campaigns.battle",
            ),
        ),
        migrations.AlterField(
            model_name="feeditem",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="feed",
                to="campaigns.campaign",
            ),
        ),
        migrations.AlterField(
            model_name="proposal",
            name="text",
            field=models.TextField(
                blank=True, validators=[django.core.validators.MaxLengthValidator(1000)]
            ),
        ),
        migrations.AlterField(
            model_name="tale",
            name="text",
            field=models.TextField(validators=[django.core.validators.MaxLengthValidator(4000)]),
        ),
    ]
