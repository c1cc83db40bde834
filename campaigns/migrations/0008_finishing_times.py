from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_merge_deleted_accounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="sequence",
            name="answered_for",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="sequence",
            name="finished_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="sequence",
            name="on_conflict",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
