"""The parts of the campaign file that hold pictures, lore, the map and the gazette's edits."""

from base64 import b64decode, b64encode
from io import BytesIO
from typing import Annotated

from pydantic import AfterValidator, Field

from campaigns.core.pictures import files
from campaigns.models.picture import LONGEST_SIDE
from campaigns.transfer.exports.shapes import Count, Id, Json, Number, Shape, Time
from rules.engine.refusal import Conflict, Refusal
from rules.site.sites import MOST_HEIGHT, WIDTH
from web.photos import MOST_LARGE_BYTES, MOST_SMALL_BYTES

PIECE = 48_000
SIZES = {"large": MOST_LARGE_BYTES, "small": MOST_SMALL_BYTES}
Key = Annotated[str, Field(pattern=r"^r[0-9]{1,6}$")]
Point = tuple[Annotated[int, Field(ge=0, le=WIDTH)], Annotated[int, Field(ge=0, le=MOST_HEIGHT)]]


def _in_base_64(pieces: list[str]) -> list[str]:
    content_of(pieces)
    return pieces


File = Annotated[
    list[str],
    Field(description="A WebP file in base 64, in pieces.", max_length=20),
    AfterValidator(_in_base_64),
]


class PictureRow(Shape):
    id: Id
    kind: str
    crew: Id | None
    fighter: Id | None
    side: Number | None
    large: File
    small: File
    width: Number
    height: Number
    by: str | None
    at: Time


class LoreRow(Shape):
    id: Number
    crew: Id
    fighter: Id | None
    text: str


class RegionRow(Shape):
    id: Number
    key: Key
    holding: Id | None
    place: str
    title: str
    x: Count
    y: Count
    outline: list[Point] = Field(max_length=500)
    neighbours: list[Key] = Field(max_length=1000)


class RewriteRow(Shape):
    id: Number
    edition: str
    story: str
    headline: str
    text: str
    is_cut: bool


def content_of(pieces: list[str]) -> bytes:
    return b64decode("".join(pieces), validate=True)


def with_files(row: Json) -> Json:
    """A picture's row with the files in place of their names."""

    def pieces(digest: str) -> list[str]:
        try:
            text = b64encode(files.path_of(digest).read_bytes()).decode()
        except FileNotFoundError:
            gone = "The site has lost a picture’s file. Remove that picture from the gallery."
            raise Conflict(gone) from None
        return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]

    return row | {size: pieces(row[size]) for size in SIZES}


def files_kept(row: Json) -> Json:
    """Store a picture's files, and give the columns that stand for them."""
    contents = {size: content_of(row[size]) for size in SIZES}
    for size, content in contents.items():
        if len(content) > SIZES[size] or not _is_plain_webp(content):
            raise Refusal("One of its pictures is damaged, or is not as this site stores them.")
    kept = {size: files.keep(content) for size, content in contents.items()}
    return kept | {"size": sum(map(len, contents.values()))}


def _is_plain_webp(content: bytes) -> bool:
    from PIL import Image  # Most runs of the site never need it.

    try:
        image = Image.open(BytesIO(content), formats=["WEBP"])
    except (OSError, Image.DecompressionBombError):
        return False
    return max(image.size) <= LONGEST_SIDE and not {"exif", "xmp"} & image.info.keys()
