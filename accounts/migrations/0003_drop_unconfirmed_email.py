from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_move_addresses")]

    operations = [
        migrations.AlterModelManagers(name="user", managers=[]),
        migrations.RemoveField(model_name="user", name="unconfirmed_email"),
    ]
