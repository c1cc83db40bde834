from dataclasses import fields
from typing import Any

from rest_framework import serializers

from campaigns.core.api.inputs import Base64, Body, OneLine, ShortList, Text, text_of, version_field
from campaigns.core.api.outputs import Shape, Value
from campaigns.play.crews.serializers import FoundingBody
from campaigns.transfer.imports.forms import pasted
from rosters.files import sheets
from rosters.files.decoding import ENCODING, ENCODINGS
from rosters.files.layouts import Column, Pointers
from rosters.files.limits import MOST_ROWS
from rosters.files.matching import TypeMatch
from rosters.files.previews import PreviewedFighter, Row
from rosters.files.questions import Question
from rosters.models import Crew
from rules.engine.crew import Fighter, Item, Mark
from rules.site.rule_differences import RuleDifference


class SourceBody(Body):
    """Validation leaves the file in `raw`, and what is said of its table in `pointers`."""

    file = Base64(required=False, help_text="The file, in base 64. Send this or `text`.")
    text = Text(required=False, trim_whitespace=False, help_text="A table or a roster, as text.")
    encoding = serializers.ChoiceField(
        list(ENCODINGS), required=False, help_text="For a file that is not Unicode."
    )
    answers = serializers.DictField(
        child=OneLine(), default=dict, help_text="To the preview's `questions`, by key."
    )
    sheet = OneLine(required=False, max_length=200)
    header = serializers.IntegerField(
        required=False, min_value=0, max_value=MOST_ROWS, help_text="A row's number; 0 for none."
    )
    columns = serializers.DictField(
        child=OneLine(), required=False, help_text='Meanings by column letter: `{"C": "cost"}`.'
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"file": "Send either a file or text."})
        raw = attrs.pop("file") if "file" in attrs else pasted(attrs.pop("text"))
        said = {f.name: attrs.pop(f.name) for f in fields(Pointers) if f.name in attrs}
        if ENCODING in attrs:
            attrs["answers"] |= {ENCODING: attrs.pop(ENCODING)}
        return {**super().validate(attrs), "raw": raw, "pointers": Pointers(**said)}


class RosterPreviewBody(SourceBody):
    faction = text_of(Crew, "faction", required=False)
    profiles = serializers.DictField(
        child=OneLine(),
        required=False,
        help_text="By the `type` of a match: a catalogue profile, or `custom:` and a rank.",
    )
    leader = OneLine(required=False, max_length=120, help_text="A name from the preview.")
    shape = serializers.ChoiceField(
        [*map(str, sheets.Shape)],
        required=False,
        help_text="One model to a row, a column or a line.",
    )
    left_out = ShortList(
        child=serializers.IntegerField(min_value=1, max_value=MOST_ROWS),
        max_length=MOST_ROWS,
        required=False,
        help_text="Numbers of the preview's `rows`.",
    )
    catalogue_stats = serializers.BooleanField(required=False)
    afresh = serializers.BooleanField(
        required=False, help_text="Keep the models and gear, but no savings or standing."
    )


class RosterImportBody(RosterPreviewBody, FoundingBody):
    name = text_of(Crew, "name", required=False, help_text="By default, the file's.")
    predecessor = None  # type: ignore[assignment]
    digest = OneLine(required=False, max_length=16, help_text="The preview's, to be held to it.")


class CataloguePreviewBody(SourceBody):
    list = OneLine(max_length=100, help_text="The key of one of the house rules' lists.")


class CatalogueImportBody(CataloguePreviewBody):
    version = version_field("The version of the house rules that was previewed.")


class FileTableSerializer(Shape):
    sheets = serializers.ListField(child=serializers.CharField())
    sheet = serializers.CharField()
    shape = serializers.CharField()
    header = serializers.IntegerField()
    columns = Value(list[Column])
    meanings = serializers.DictField(child=serializers.CharField(), help_text="Labels by key.")


class RosterPreviewSerializer(Shape):
    name = serializers.CharField()
    faction = serializers.CharField()
    funds = serializers.IntegerField()
    worth = serializers.IntegerField()
    budget = serializers.IntegerField()
    fighters = Value(list[PreviewedFighter])
    warnings = serializers.ListField(child=serializers.CharField())
    approval = serializers.CharField(help_text="The rule that the arbitrator must waive, if any.")
    matches = Value(list[TypeMatch])
    leader = serializers.CharField()
    standing = serializers.ListField(child=serializers.CharField())
    catalogue_stats = serializers.BooleanField()
    questions = Value(list[Question])
    rows = Value(list[Row])
    digest = serializers.CharField()
    table = FileTableSerializer(allow_null=True)


class CataloguePreviewSerializer(Shape):
    version = serializers.IntegerField()
    differences = Value(list[RuleDifference])
    questions = Value(list[Question])
    warnings = serializers.ListField(child=serializers.CharField())
    table = FileTableSerializer()


class FiledHoldingSerializer(Shape):
    type = serializers.CharField()
    id = serializers.CharField()
    name = serializers.CharField()
    fixed = serializers.BooleanField()


class FiledCrewSerializer(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    faction = serializers.CharField()
    status = serializers.CharField()
    counters = serializers.DictField(child=serializers.IntegerField())
    marks = Value(tuple[Mark, ...])
    fighters = Value(dict[str, Fighter])
    items = Value(dict[str, Item])
    holdings = serializers.DictField(child=FiledHoldingSerializer())


class RosterFileSerializer(Shape):
    format = serializers.CharField()
    version = serializers.IntegerField()
    game = serializers.CharField()
    crew = FiledCrewSerializer()
