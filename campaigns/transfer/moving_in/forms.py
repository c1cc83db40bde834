from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst

from campaigns.club.setup.forms import CampaignForm
from campaigns.club.setup.services import Settings
from campaigns.core.forms import OnceForm, grouped
from campaigns.transfer.imports.forms import pasted
from campaigns.transfer.moving_in.arrivals import Incoming
from rosters.files.club_books import MOST_FILES, Source
from rosters.files.limits import MOST_BYTES
from rosters.models import Crew
from rules.engine.game import AnyGame
from web.limits import limits_of

LONGEST_LIST, LONGEST_RESULTS, MOST_FIGURE = 4000, 100_000, 99_999
FOLDED = ("stash", "is_left_out")
CELLS = {"wrap": "off", "spellcheck": "false"}


def results_field(**options: Any) -> forms.CharField:
    return forms.CharField(
        label="Past results",
        max_length=LONGEST_RESULTS,
        widget=forms.Textarea({"rows": 8, "placeholder": "Week 1\nVipers beat Rats", **CELLS}),
        **options,
    )


class ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class StartForm(CampaignForm):
    """A preview hands the files back as `carried`, so the server keeps nothing."""

    first_cycle = forms.IntegerField(
        label="The cycle that you are in now",
        help_text="For a game that is played in cycles. Nothing is paid for those before it.",
        min_value=1,
        max_value=9999,
        required=False,
    )
    uploads = forms.Field(
        label="Your workbook, or a file for each roster",
        help_text="Spreadsheets (xlsx, ods or CSV), or files from YakTribe, BattleScribe, New "
        "Recruit or Aftermath. A sheet of results or of each one’s figures is read too.",
        widget=ManyFiles,
        required=False,
    )
    text = forms.CharField(
        label="Or paste the rosters",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, **CELLS}),
    )
    field_order = ["name", "game", "first_cycle", "uploads", "text"]

    def clean(self) -> None:
        data = self.cleaned_data
        uploads = (data.get("uploads") or [])[: MOST_FILES + 1]
        self.sources = [Source(each.name, each.read(MOST_BYTES + 1)) for each in uploads]
        if data.get("text", "").strip():
            self.sources.append(Source("Pasted", pasted(data["text"])))
        try:
            for each in self.data.getlist("carried"):  # type: ignore[attr-defined]
                raw, _, name = each.partition(" ")
                self.sources.append(Source(name, urlsafe_b64decode(raw)))
        except ValueError:
            raise forms.ValidationError("A file was lost on the way. Send it again.") from None
        if not self.sources:
            self.add_error("uploads", "Choose some files, or paste the rosters.")

    def settings(self) -> Settings:
        data = self.cleaned_data
        return Settings(data["name"], data["time_zone"], data["is_public"])

    def carried(self) -> list[str]:
        return [f"{urlsafe_b64encode(each.raw).decode()} {each.name}" for each in self.sources]


class Prefilled(forms.Form):
    """Always bound. A field that was not sent has its initial value."""

    def bind(self, sent: QueryDict) -> None:
        values = {self.add_prefix(name): self.initial.get(name) for name in self.fields}
        self.data, self.is_bound = {**values, **sent.dict()}, True


class RestForm(Prefilled):
    results = results_field(required=False)

    def __init__(self, sent: QueryDict, game: AnyGame, results: str, unclaimed: str) -> None:
        super().__init__(initial={"results": results, "unclaimed": unclaimed})
        if game.stakes:
            self.fields["unclaimed"] = forms.CharField(
                label=f"Unclaimed {game.words.holdings}",
                help_text="With commas between. None is rolled for you.",
                max_length=LONGEST_LIST,
                required=False,
                widget=forms.Textarea({"rows": 2}),
            )
        self.bind(sent)


class IncomingForm(Prefilled):
    """One crew. The figures that few crews have are `folded` away."""

    name = forms.CharField(**limits_of(Crew, "name"))
    player = forms.CharField(required=False, **limits_of(Crew, "guest_name"))

    def __init__(self, sent: QueryDict, incoming: Incoming, game: AnyGame) -> None:
        initial = {**vars(incoming), **{f"figure-{k}": n for k, n in incoming.figures.items()}}
        super().__init__(initial=initial, prefix=incoming.roster.key, use_required_attribute=False)
        self.incoming, book = incoming, game.rulebook()
        factions = game.factions(book)
        if len(factions) > 1:
            label = capfirst(game.words.faction)
            self.fields["faction"] = forms.ChoiceField(label=label, choices=grouped(factions))
        self.questions = game.importing.settling(incoming.roster.seen.arrival.crew, book)
        for question in self.questions:
            self.fields[f"answer-{question.key}"] = forms.ChoiceField(
                label=question.label, choices=[("", "Choose…"), *grouped(question.options)]
            )
        shown = game.totals(incoming.roster.seen.arrival.crew, book)
        self.counters = [counter.key for counter in game.crew_counters]
        self.folded = [f"figure-{k}" for k in self.counters if k not in shown or shown[k].minor]
        for counter in game.crew_counters:
            self.fields[f"figure-{counter.key}"] = forms.IntegerField(
                label=capfirst(counter.label), min_value=0, max_value=MOST_FIGURE, required=False
            )
        lists = {
            "holdings": game.words.holdings if game.stakes else "",
            "stash": "More for the stash" if book.prizes.items else "",
        }
        for name, label in lists.items():
            if label:
                self.fields[name] = forms.CharField(
                    label=label, max_length=LONGEST_LIST, required=False
                )
        self.fields["is_left_out"] = forms.BooleanField(label="Leave this one out", required=False)
        self.bind(sent)
        if self["is_left_out"].data:
            for field in self.fields.values():
                field.required = False

    def in_sight(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in (*self.folded, *FOLDED)]

    def out_of_sight(self) -> list[forms.BoundField]:
        return [each for each in self if each.name in (*self.folded, *FOLDED)]

    def as_said(self) -> Incoming:
        data = dict(self.cleaned_data)
        figures = {key: data.pop(f"figure-{key}") for key in self.counters}
        answers = {each.key: data.pop(f"answer-{each.key}") for each in self.questions}
        given = {key: n for key, n in figures.items() if n is not None}
        return replace(self.incoming, **data, figures=given, answers=answers)


class ResultsForm(OnceForm):
    results = results_field()
