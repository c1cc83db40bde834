"""Pictures as phones save them."""

from base64 import b64encode
from io import BytesIO

from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from campaigns.core.pictures import services
from campaigns.core.pictures.services import Kind, Subject
from web.photos import Prints

RED, BLUE = (200, 30, 30), (30, 30, 200)
register_heif_opener()


def saved(image, kind="JPEG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def sideways(kind="JPEG", size=(1600, 1200)):
    """Held upright it is red above blue, and it says where it was taken."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "A phone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (53.0, 28.0, 0.0)}
    return saved(image, kind, exif=exif.tobytes())


def in_base_64(raw=None):
    return b64encode(raw or saved(Image.new("RGB", (40, 30), RED))).decode()


def is_about(colour, wanted):
    return all(abs(own - other) < 25 for own, other in zip(colour, wanted, strict=False))


def hang(actor, kind=Kind.BANNER, colour=RED, **subject):
    """Store one without the darkroom, which takes a moment."""
    large, small = (saved(Image.new("RGB", (n, n), colour), "WEBP") for n in (32, 8))
    return services.put_up(actor, Subject(kind, **subject), Prints(large, small, 32, 32))


def photo_of(club, gang, name, **options):
    fighter = gang.fighters.get(name=name)
    return hang(club.actor_for(gang), Kind.PHOTO, crew=gang, fighter=fighter, **options)
