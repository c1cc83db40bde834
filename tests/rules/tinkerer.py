"""An arbitrator who edits the rules at random, within what each input allows."""

from itertools import pairwise

from rules.engine.dice import dice
from rules.engine.fields import Check, Count, Pick, Picks, clean_values
from rules.site.editing import NEW, added_to, entry_form, table_form

NAMES = ("Ganger", "Respirator", "Phelynx", "Jet", "Tunnels", "In Recovery", "a:b.c", "<b>", "none")
TEXTS = {
    "steps": ("", "", "BS -1", "w -9, Sv +9"),
    "sets": ("Pipe Rifle 20", "Laser Rifle + Machete 1, + 30"),
    "recruit_name": ("", "", "Ganger", "Slopper"),
    "gear_name": ("", "", "Respirator", "Phelynx"),
}


class Tinkerer:
    def __init__(self, game, chance):
        self.game, self.chance = game, chance

    def edit(self, book):
        """The name of an edit that both the editor and the services have, and its arguments."""
        chance, tables = self.chance, book.tables()
        key = chance.choice([*tables, NEW, NEW])
        shelves = self.game.rulebook().shelves()
        stocked = [shelf for shelf in shelves if shelf.entries(book)]
        shelf = chance.choice(stocked or shelves)
        added, luck = list(added_to(shelf, self.game, book)), chance.random()
        if luck < 0.05:
            return "reset_table", (key,)
        if luck < 0.15 and added:
            return "remove_entry", (shelf.key, chance.choice(added))
        if luck < 0.4:
            values = self._values(entry_form(self.game, shelf).inputs)
            return "set_entry", (shelf.key, self._name(), values)
        return "set_table", (key, *self._table(key, tables.get(key)))

    def _table(self, key, table):
        chance, form = self.chance, table_form(self.game, key)
        if table and chance.random() < 0.5:
            rows = [form.row.values(row) for row in table.rows]
            row = chance.choice(rows)
            kept = {key: row[key] for key in ("low", "high", "name")}
            row |= self._values(form.row.inputs) | kept
            spares = [self._row(form, 0, 0)] if table.spare else []
            return form.head_of(table), rows + spares
        head = self._values(form.head)
        name = clean_values(form.head, head, within="head")["dice"]
        scores = sorted(table.ways() if table and table.dice == name else dice(name).ways())
        cuts = [0, *sorted(chance.sample(range(1, len(scores)), chance.randint(0, 2))), len(scores)]
        return head, [self._row(form, scores[a], scores[b - 1]) for a, b in pairwise(cuts)]

    def _row(self, form, low, high):
        return self._values(form.row.inputs) | {"low": low, "high": high}

    def _name(self):
        return self.chance.choice([*NAMES, *(f"Thing {n}" for n in range(20))])

    def _values(self, inputs):
        values = {field.key: self._value(field) for field in inputs}
        if values.get("counter") == "none":
            values["amount"] = 0
        return values

    def _value(self, field):
        chance = self.chance
        match field:
            case Check():
                return chance.random() < 0.3
            case Count():
                return chance.randint(max(field.low, -60), min(field.high, 60))
            case Pick():
                return chance.choice([field.default, *(option.key for option in field.options)])
            case Picks():
                return [option.key for option in chance.sample(field.options, chance.randint(0, 2))]
        return chance.choice(TEXTS[field.key]) if field.key in TEXTS else self._name()
