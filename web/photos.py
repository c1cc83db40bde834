"""A picture from a phone, made fit to keep: upright, cropped, small, and with no metadata."""

import json
from base64 import b64decode
from dataclasses import asdict, dataclass
from subprocess import SubprocessError

from rules.engine.refusal import Refusal
from web.apart import run_apart

MB = 1024 * 1024
MOST_MB, MOST_SECONDS = 40, 30
# Only a JPEG can be read at a fraction of its size.
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 65, 210
MOST_SMALL_BYTES, MOST_LARGE_BYTES = 30_000, 400_000
NOT_A_PICTURE = "That is not a JPEG, PNG, WebP or HEIC picture."
DAMAGED = "That picture is damaged, or only part of it arrived."
FOCUS = {"middle": 0.5, "top": 0.0, "bottom": 1.0}


@dataclass(frozen=True)
class Frame:
    """A picture fills a frame that `crops`, and fits inside any other. `small` is a width too."""

    width: int
    height: int
    small: int
    crops: bool = False


@dataclass(frozen=True)
class Prints:
    """Both are WebP. The sizes are the large one's."""

    large: bytes
    small: bytes
    width: int
    height: int


def develop(raw: bytes, frame: Frame, focus: str = "middle") -> Prints:
    if len(raw) > MOST_MB * MB:
        raise Refusal(f"A picture can be at most {MOST_MB} MB.", field="file")
    order = json.dumps(asdict(frame))
    try:
        made = json.loads(run_apart("web.darkroom", raw, order, focus, seconds=MOST_SECONDS))
    except SubprocessError:
        raise Refusal(DAMAGED, field="file") from None
    if "refusal" in made:
        raise Refusal(made["refusal"], field="file")
    return Prints(b64decode(made["large"]), b64decode(made["small"]), *made["size"])
