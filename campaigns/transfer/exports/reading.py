"""Bytes into a campaign file, within limits and of the right shape. Nothing is stored here."""

from campaigns.transfer.exports import consistency, limits, rows
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.packing import lines_in
from campaigns.transfer.exports.parts import PARTS
from campaigns.transfer.exports.shapes import Json
from campaigns.transfer.exports.upgrades import upgraded


def read(raw: bytes) -> CampaignFile:
    limits.check_text(raw)
    document = rows.parsed(raw)
    if isinstance(document, dict):
        limits.check_rows(document)
        _check_values(document)
    file = rows.shaped(CampaignFile, upgraded(document))
    consistency.check(file)
    return file


def _check_values(document: Json) -> None:
    """Packed parts are only measured at first, so that one past a limit is refused quickly."""
    rows.inside(document, "the file")
    names = [p.name for p in PARTS if p.is_packed and isinstance(document.get(p.name), str)]
    counted = limits.PackedRows()
    for name in names:
        for line in lines_in(name, document[name]):
            counted.count(line)
    for name, part in document.items():
        for each in ([row] for row in rows.unpacked(name, part)) if name in names else [part]:
            rows.check_values(name, each)
