from typing import Any

from django.db import migrations


def move_addresses(apps: Any, schema_editor: Any) -> None:
    users, EmailAddress = (
        apps.get_model("accounts", "User"),
        apps.get_model("account", "EmailAddress"),
    )
    EmailAddress.objects.bulk_create(
        EmailAddress(user=user, email=user.email.lower(), verified=True, primary=True)
        for user in users.objects.exclude(email="")
    )
    users.objects.update(email="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        # allauth makes this index if addresses must be unique when it is first migrated.
        migrations.RunSQL("DROP INDEX IF EXISTS unique_verified_email", migrations.RunSQL.noop),
        migrations.RunPython(move_addresses, migrations.RunPython.noop),
    ]
