"""How much a campaign file may hold. Writing keeps to the same sizes, so that it can be read."""

from collections.abc import Mapping

from rules.engine.refusal import Refusal

MB = 1024 * 1024
MOST_MB, MOST_VALUES, MOST_ROWS = 50, 5_000_000, 100_000
MOST_BYTES = MOST_MB * MB
MOST_UNPACKED_MB, MOST_PACKED_ROWS, MOST_ROW_MB = 200, 500_000, 4


def check_text(raw: bytes) -> None:
    if len(raw) > MOST_BYTES:
        raise Refusal(f"A campaign file can be at most {MOST_MB} MB.")
    # Counted before parsing, since each tiny value costs far more in memory than in the file.
    if sum(map(raw.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(f"A campaign file can hold at most {MOST_VALUES:,} values.")


def check_rows(document: Mapping[str, object]) -> None:
    if sum(len(part) for part in document.values() if isinstance(part, list)) > MOST_ROWS:
        raise Refusal(f"A campaign file can hold at most {MOST_ROWS:,} rows.")


class PackedRows:
    """Counts the rows of all a file's packed parts."""

    def __init__(self) -> None:
        self._rows = self._bytes = 0

    def count(self, line: bytes) -> None:
        self._rows, self._bytes = self._rows + 1, self._bytes + len(line)
        if len(line) > MOST_ROW_MB * MB:
            raise Refusal(f"A packed row of a campaign file can be at most {MOST_ROW_MB} MB.")
        if self._rows > MOST_PACKED_ROWS:
            raise Refusal(f"A campaign file can hold at most {MOST_PACKED_ROWS:,} packed rows.")
        if self._bytes > MOST_UNPACKED_MB * MB:
            raise Refusal(f"A campaign file can unpack to at most {MOST_UNPACKED_MB} MB.")
