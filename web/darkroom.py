"""Decoding a picture. `photos.develop` runs this apart from the site."""

import json
import sys
from base64 import b64encode
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from rules.engine.refusal import Refusal
from web import photos
from web.apart import cap_memory
from web.photos import Frame

MOST_MEMORY = 3000 * photos.MB


def opened(raw: bytes, frame: Frame) -> Image.Image:
    """Its size is checked before any of it is decoded."""
    try:
        image = Image.open(BytesIO(raw), formats=["JPEG", "PNG", "WEBP", "HEIF"])
    except UnidentifiedImageError:
        raise Refusal(photos.NOT_A_PICTURE) from None
    is_jpeg = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    most = photos.MOST_JPEG_MEGAPIXELS if is_jpeg else photos.MOST_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        size = f"{image.width:,} × {image.height:,}"
        raise Refusal(f"That picture is {size} pixels. The most for its kind is {most} megapixels.")
    longest = max(frame.width, frame.height)
    image.draft(None, (longest, longest))
    ImageOps.exif_transpose(image, in_place=True)
    return image


def framed(image: Image.Image, frame: Frame, focus: float) -> Image.Image:
    """Never enlarged, and in the colours that a browser assumes."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    if frame.crops:
        scale = min(1, image.width / frame.width, image.height / frame.height)
        size = (max(1, round(frame.width * scale)), max(1, round(frame.height * scale)))
        image = ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=(0.5, focus))
    else:
        image.thumbnail((frame.width, frame.height), Image.Resampling.LANCZOS)
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    image.info = {}
    return image


def encoded(image: Image.Image, most_bytes: int) -> bytes:
    """At the best quality that fits, and failing that smaller."""
    for quality in (78, 60, 40, 20):
        image.save(file := BytesIO(), "WEBP", quality=quality)
        if file.tell() <= most_bytes:
            return file.getvalue()
    return encoded(ImageOps.scale(image, 0.75), most_bytes)


def main() -> None:
    cap_memory(MOST_MEMORY)
    Image.MAX_IMAGE_PIXELS = None
    register_heif_opener(thumbnails=False, decode_threads=1)
    frame, focus = Frame(**json.loads(sys.argv[1])), photos.FOCUS[sys.argv[2]]
    try:
        large = framed(opened(sys.stdin.buffer.read(), frame), frame, focus)
    except Refusal as refusal:
        return json.dump({"refusal": refusal.message}, sys.stdout)
    small = large.copy()
    small.thumbnail((frame.small, frame.height), Image.Resampling.LANCZOS)
    made = {
        "large": b64encode(encoded(large, photos.MOST_LARGE_BYTES)).decode(),
        "small": b64encode(encoded(small, photos.MOST_SMALL_BYTES)).decode(),
    }
    return json.dump({**made, "size": large.size}, sys.stdout)


if __name__ == "__main__":
    main()
