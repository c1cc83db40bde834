from typing import Any

from django.db import migrations


def keep_typed_libraries(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("scenarios", "Table").objects
    tables.filter(kind="crim-cards", version__gt=0).update(is_kept=True)


class Migration(migrations.Migration):
    dependencies = [("scenarios", "0002_libraries")]

    operations = [migrations.RunPython(keep_typed_libraries, migrations.RunPython.noop)]
