"""Changes that a later release might make to Necromunda's data, for the `ship` fixture."""

ESCHER = "House Escher"


def richer(data):
    """Each pip of a reward pays 20 credits, not 10."""
    data["numbers"]["reward_per_pip"] = 20


def eye_for_hand(data):
    """51 on the Lasting Injury table is a Hand Injury, and 52 an Eye Injury."""
    eye, hand = (row for row in data["lasting_injury"]["rows"] if row["rolls"][0] in (51, 52))
    eye["rolls"], hand["rolls"] = hand["rolls"], eye["rolls"]
    data["lasting_injury"]["rows"].sort(key=lambda row: row["rolls"])


def renamed_sister(data):
    profiles = data["profiles"][ESCHER]
    profiles["Escher Ganger"] = profiles.pop("Escher Gang Sister")


def dearer_lasgun(data):
    data["equipment_lists"][ESCHER]["Lasgun"]["cost"] = 45


def no_lasgun(data):
    del data["equipment_lists"][ESCHER]["Lasgun"]


def new_pipe(data):
    data["trading_post"]["Lead pipe"] = {"cost": 15, "category": "Close combat weapons"}
