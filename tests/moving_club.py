"""A club's workbook, three weeks into a Necromunda campaign."""

HEADINGS = ["Name", "Type", "Cost", "XP", "Gear"]
GANGS = {
    "Vipers": [
        ["Maëlle", "Escher Gang Queen", 150, 64, "Lasgun"],
        ["Wick", "Escher Gang Sister", 55, 15, "Lasgun"],
    ],
    "Slag Kings": [
        ["Clinker", "Goliath Forge Tyrant", 200, 62, ""],
        ["Ash", "Goliath Bruiser", 60, 13, ""],
    ],
    "Gutter Choir": [["Hob", "Orlock Road Captain", 140, 61, "Autogun"]],
    "Rats": [["Mother", "Escher Gang Queen", 135, 66, ""]],
}
FIGURES = [
    ["Gang", "Player", "House", "Credits", "Rep", "Territories", "Stash"],
    ["Vipers", "Ana", "Escher", 85, 5, "Settlement, Tunnels, Old Ruins", "Flamer"],
    ["Slag Kings", "Ben", "Goliath", 0, 3, "Tunnels", ""],
    ["Gutter Choir", "Cy", "Orlock", 140, 2, "", ""],
    ["Rats", "Dee", "Escher", 20, 1, "Old Ruins", ""],
    ["Unclaimed", "", "", "", "", "Tunnels x2", ""],
]
RESULTS = [
    ["Week", "Attacker", "Defender", "Winner"],
    [1, "Vipers", "Slag Kings", "Vipers"],
    [1, "Gutter Choir", "Rats", "Draw"],
    [2, "Vipers", "Rats", "Vipers"],
    [2, "Slag Kings", "Gutter Choir", "Slag Kings"],
]
WORKBOOK = {
    "Standings": FIGURES,
    "Results": RESULTS,
    **{name: [HEADINGS, *rows] for name, rows in GANGS.items()},
}
# Each gang's wins, draws and defeats; its Territories, with its Settlement; Rating and Reputation.
TABLE = {
    "Vipers": (2, 0, 0, 3, 205, 5),
    "Slag Kings": (1, 0, 1, 2, 260, 3),
    "Rats": (0, 1, 1, 2, 135, 1),
    "Gutter Choir": (0, 1, 1, 1, 140, 2),
}
