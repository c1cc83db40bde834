from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_spending_sequences")]

    operations = [
        migrations.AddField(
            model_name="sequence", name="requests", field=models.JSONField(default=list)
        )
    ]
