from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import migrations

FORMER_MEMBER = "A former member"
EMPTIED = r"^\(left [0-9]+\)$"


def merge_deleted_accounts(apps: Any, schema_editor: Any) -> None:
    """Each kept its row, under a name such as "(left 24)", which pages then showed."""
    User, Crew = apps.get_model("accounts", "User"), apps.get_model("rosters", "Crew")
    Crew.objects.filter(guest_name__regex=EMPTIED).update(guest_name=FORMER_MEMBER)
    emptied = list(User.objects.filter(username__regex=EMPTIED))
    if not emptied:
        return
    former = User.objects.create(
        username=FORMER_MEMBER, is_active=False, password=make_password(None)
    )
    for model in apps.get_models():
        for field in model._meta.fields:
            if field.related_model is User and field.name in ("by", "reported_by"):
                rows = model.objects.filter(**{f"{field.name}__in": emptied})
                rows.update(**{field.name: former})
    User.objects.filter(pk__in=[user.pk for user in emptied]).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_sequence_requests"),
        ("scenarios", "0003_keep_typed_libraries"),
    ]

    operations = [migrations.RunPython(merge_deleted_accounts, migrations.RunPython.noop)]
