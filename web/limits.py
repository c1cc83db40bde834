"""A column's limits live on its model. Forms and serializers read them from there."""

from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db.models import Model

NAMES = {
    MaxLengthValidator: "max_length",
    MinValueValidator: "min_value",
    MaxValueValidator: "max_value",
}


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def limits_of(model: type[Model], column: str) -> dict[str, Any]:
    """As the keywords that Django's fields and REST framework's both take."""
    field: Any = model._meta.get_field(column)
    return {NAMES[type(each)]: each.limit_value for each in field.validators if type(each) in NAMES}


def longest(model: type[Model], column: str) -> int:
    return int(limits_of(model, column)["max_length"])


def check_year(moment: datetime) -> None:
    if not 2001 <= moment.year < 2900:
        raise ValidationError("Give a year from 2001 to 2899.")
