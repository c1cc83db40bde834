"""What a Territory is worth to the gang that holds it."""

from rules.engine.crew import Crew
from rules.necromunda.book import Book
from rules.necromunda.rows import Territory


def home_of(gang: Crew, book: Book) -> Territory:
    return book.list_of(gang).home or book.settlement


def held_by(gang: Crew, name: str, book: Book) -> Territory:
    territory, flat = book.territory(name), book.list_of(gang).flat_income
    if flat and territory != home_of(gang, book):
        return Territory(rolls=territory.rolls, name=name, income=flat)
    return territory
