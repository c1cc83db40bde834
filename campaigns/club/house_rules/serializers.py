"""House rules, as JSON."""

from typing import Any

from rest_framework import serializers

from campaigns.club.house_rules.forms import MOST_COST
from campaigns.core.api.games import provenance_field
from campaigns.core.api.inputs import Body, OneLine, ShortList, version_field
from campaigns.core.api.outputs import Shape, Value
from rules.engine.fields import Input, Values
from rules.engine.rulebook import Price
from rules.site.editing import MOST_ROWS
from rules.site.model_inputs import LONGEST_NAME
from rules.site.rule_differences import RuleDifference
from rules.site.rule_files import RuleFile


class RulesVersionBody(Body):
    version = version_field("The version that you read.")


class AdoptionBody(RulesVersionBody):
    shipped = OneLine(max_length=64, help_text="The digest that you read.")


class RulebookSerializer(Shape):
    version = serializers.IntegerField(help_text="That of the house rules.")
    in_use = serializers.CharField(help_text="The digest of the campaign's rulebook.")
    shipped = serializers.CharField(help_text="The digest of the site's.")
    is_newer = serializers.BooleanField()
    differences = Value(list[RuleDifference], help_text="Between the two books.")
    house_rules = Value(list[RuleDifference], help_text="What adopting it does to them.")
    obstacle = serializers.CharField(allow_blank=True, help_text="Why it cannot be adopted yet.")


class NumberSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    group = serializers.CharField()
    value = Value(int | bool)
    standard = Value(int | bool, help_text="The value with no house rule.")
    provenance = provenance_field()


class HouseRulesSerializer(Shape):
    version = serializers.IntegerField()
    numbers = NumberSerializer(many=True)
    prices = Value(list[Price])


class PriceBody(Body):
    path = ShortList(child=OneLine(max_length=200), max_length=10)
    cost = serializers.IntegerField(min_value=0, max_value=MOST_COST)


class HouseRulesBody(RulesVersionBody):
    numbers = serializers.DictField(default=dict, help_text="New values, by key.")
    prices = ShortList(child=PriceBody(), max_length=1000, default=list)

    def validate_numbers(self, numbers: dict[str, Any]) -> dict[str, Any]:
        current = dict(self.context["campaign"].rulebook.numbers)
        for key, value in numbers.items():
            if key in current and type(value) is not type(current[key]):
                wanted = "true or false" if isinstance(current[key], bool) else "a whole number"
                raise serializers.ValidationError({key: [f"This must be {wanted}."]})
        return numbers

    def validate_prices(self, prices: list[dict[str, Any]]) -> dict[tuple[str, ...], int]:
        return {tuple(price["path"]): price["cost"] for price in prices}


class OddsSerializer(Shape):
    values = Value(Values)
    chance = serializers.FloatField(help_text="From 0 to 1.")


class FilledTableSerializer(Shape):
    name = serializers.CharField()
    provenance = provenance_field()
    head = Value(Values)
    rows = OddsSerializer(many=True)


class HouseTableSerializer(FilledTableSerializer):
    key = serializers.CharField()
    version = serializers.IntegerField()
    standard = FilledTableSerializer(allow_null=True, help_text="Null for the group's own.")


class TableInputsSerializer(Shape):
    head_inputs = Value(list[Input], help_text="What `head` takes.")
    row_inputs = Value(list[Input], help_text="What each of `rows` takes.")


class HouseTableDetailSerializer(HouseTableSerializer, TableInputsSerializer):
    pass


class HouseTablesSerializer(Shape):
    tables = HouseTableSerializer(many=True)
    new = TableInputsSerializer(help_text="For a table of the group's own.")


class HouseTableBody(RulesVersionBody):
    head = serializers.DictField(default=dict, help_text="A value for each of `head_inputs`.")
    rows = ShortList(child=serializers.DictField(), max_length=MOST_ROWS)


class ShelfSerializer(Shape):
    key = serializers.CharField()
    kind = serializers.CharField()
    title = serializers.CharField()


class ShelfDetailSerializer(ShelfSerializer):
    version = serializers.IntegerField()
    inputs = Value(list[Input], help_text="What `values` takes.")
    listed = serializers.ListField(child=serializers.CharField(), help_text="The book's own.")
    added = Value(dict[str, Values], help_text="The group's, by name.")


class NamedBody(RulesVersionBody):
    name = OneLine(max_length=LONGEST_NAME)


class ShelfEntryBody(NamedBody):
    values = serializers.DictField(default=dict, help_text="A value for each of `inputs`.")
    replaces = OneLine(max_length=LONGEST_NAME, default="", help_text="The name of one to change.")


class DifferencesSerializer(Shape):
    version = serializers.IntegerField()
    differences = Value(list[RuleDifference])


class RulesVersionSerializer(DifferencesSerializer):
    by = serializers.CharField(allow_null=True)
    at = serializers.DateTimeField()


class ExportSerializer(Shape):
    file = Value(RuleFile)


class ImportBody(RulesVersionBody):
    file = serializers.DictField(help_text="An exported file.")
    preview = serializers.BooleanField(default=False, help_text="Only say what would change.")
