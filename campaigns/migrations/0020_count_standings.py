"""Each crew's standing, from the battles that are already approved."""

from collections import Counter
from itertools import groupby
from typing import Any

from django.db import migrations


def count(apps: Any, schema_editor: Any) -> None:
    sides = apps.get_model("campaigns", "Side").objects.filter(battle__status="approved")
    parts = sides.order_by("crew_id", "battle__number").values_list(
        "crew", "battle__number", "result", "tallies"
    )
    for crew_id, own in groupby(parts, lambda part: part[0]):
        results, tallies = [], Counter[str]()
        for _, number, result, figures in own:
            results.append([number, result])
            tallies.update(figures)
        apps.get_model("campaigns", "Standing").objects.update_or_create(
            crew_id=crew_id, defaults={"results": results, "tallies": dict(tallies)}
        )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0019_standings")]
    operations = [migrations.RunPython(count, migrations.RunPython.noop)]
