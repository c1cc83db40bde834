"""Fields that name a game, or where one of its figures comes from."""

from typing import Any

from rest_framework import serializers

from rules.engine.rulebook import Source
from rules.games import all_games


class GameField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(sorted(all_games()), **options)

    def to_internal_value(self, data: Any) -> Any:
        return all_games()[super().to_internal_value(data)]


def provenance_field() -> serializers.ChoiceField:
    return serializers.ChoiceField([(source.value, source.label) for source in Source])
