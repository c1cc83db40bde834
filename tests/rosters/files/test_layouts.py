"""Random crews, written as people lay them out, read back the same."""

import os
from dataclasses import dataclass
from random import Random

import pytest

from tests.files import as_text, as_xlsx, preview

SEEDS = range(int(os.environ.get("AFTERMATH_SEEDS", "12")))
NAMES = [
    "Ash",
    "Wealth",
    "Won",
    "Mary-Lou",
    "Zoë Kiln",
    "Оса",
    "O'Neil",
    "Total Recall",
    "Żółć",
    "Goldie",
    "Rep",
]
TYPES = ["Gang Matriarch", "Gang Sister", "Little Sister", "Ganger", "Hive Scum"]
GEAR = {"Lasgun": 15, "Boltgun": 55, "Mesh armour": 15, "Rusty hook": 5, "Spud-jacker": 30}


@dataclass
class Model:
    name: str
    type: str
    base: int
    gear: list

    @property
    def kit(self):
        return sum(GEAR[name] for name in self.gear)

    @property
    def cost(self):
        return self.base + self.kit

    @property
    def listed(self):
        return ", ".join(self.gear)


def random_crew(chance):
    names = chance.sample(NAMES, chance.randint(2, 8))
    return [
        Model(name, chance.choice(TYPES), chance.choice([15, 30, 55, 120]), gear)
        for name in names
        if (gear := chance.sample(sorted(GEAR), chance.randint(0, 3))) is not None
    ]


def plain(crew, chance):
    return [["Name", "Type", "Cost", "Gear"], *([m.name, m.type, m.cost, m.listed] for m in crew)]


def parts_and_a_total(crew, chance):
    rows = ([m.name, m.type, m.listed, m.base - 5, m.kit, 5, m.cost] for m in crew)
    return [["Name", "Unit", "Kit", "Unit cost", "Equipment cost", "Skill cost", "Cost"], *rows]


def parts_alone(crew, chance):
    rows = ([m.name, m.type, m.base, m.listed, m.kit] for m in crew)
    return [["Fighter", "Type", "Credits", "Weapons", "Weapon cost"], *rows]


def gear_rows(crew, chance):
    rows = [["Name", "Type", "Equipment", "Cost"]]
    for model in crew:
        rows += [
            [model.name, model.type, "", model.base],
            *(["", "", g, GEAR[g]] for g in model.gear),
        ]
    return rows


def with_a_footer(crew, chance):
    figures = chance.sample(["Reputation", "Won", "Lost", "Wealth", "Rating", "Draws"], 3)
    gap = [["", "", "", ""]] * chance.randint(0, 1)
    return [*plain(crew, chance), *gap, *([label, "", 4, ""] for label in figures)]


def in_columns(crew, chance):
    return [list(column) for column in zip(*plain(crew, chance), strict=True)]


def among_others(crew, chance):
    head, *rows = plain(crew, chance)
    others = [["Rats", *row] for row in plain(random_crew(chance), chance)[1:]]
    return [["Gang", *head], *others[:1], *(["Moths", *row] for row in rows), *others[1:]]


def as_a_list(crew, chance):
    dash, unit = chance.choice("-–—"), chance.choice(["", "c", " cr", " credits", "pts"])
    form = chance.choice(
        ["{0} {3} {1} {3} {2}", "{0}, {1} ({2})", "{0} [{1}] {2}", "{0} ({1}): {2}"]
    )
    marker, beneath = chance.choice(["", "- ", "• ", "{}. "]), chance.choice(["  ", "    - ", "\t"])
    text = chance.choice(["", "Moths (Escher)\n\n", "Moths\n"])
    for n, model in enumerate(crew, start=1):
        text += marker.format(n) + form.format(model.name, model.type, f"{model.cost}{unit}", dash)
        text += "".join(
            f"\n{beneath}{line}" for line in chance.choice([model.gear, [model.listed]]) if line
        )
        text += "\n" * chance.randint(1, 2)
    return text


TABLES = [plain, parts_and_a_total, parts_alone, gear_rows, with_a_footer, in_columns, among_others]


@pytest.mark.parametrize("layout", [*TABLES, as_a_list], ids=lambda layout: layout.__name__)
def test_a_random_crew_reads_back_the_same(layout):
    for seed in SEEDS:
        crew = random_crew(chance := Random(seed))
        file = layout(crew, chance)
        if layout in TABLES:
            text = as_text(file, chance.choice(",;\t")).encode(
                chance.choice(["utf-8-sig", "utf-16"])
            )
            file = text if seed else as_xlsx({"Gang": file})

        seen = preview(file, answers={"crew": "Moths"})

        assert [(f.name, f.cost, sorted(f.gear)) for f in seen.fighters] == [
            (model.name, model.cost, sorted(model.gear)) for model in crew
        ], (seed, file)
