import hashlib
import io
from functools import lru_cache

from megagame.decks.models import Picture
from megagame.decks.sheet import bad_file

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
OTHER_KINDS = (".heic", ".heif", ".avif", ".tif", ".tiff", ".bmp", ".svg", ".psd")
SIDE = 900
MOST_PIXELS = 40_000_000


def name_of(webp: bytes) -> str:
    return f"{hashlib.sha256(webp).hexdigest()[:32]}.webp"


def keep(file: str, data: bytes) -> str:
    """Store it at a size fit for a phone, and return its id. One of ours is kept as it is."""
    # Imported late: most servers never see a picture.
    from PIL import Image, ImageOps

    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF"])
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        if not (image.format == "WEBP" and file.endswith(name_of(data))):
            if image.mode.startswith("I"):
                # Pillow would clip 16-bit greys to 255, which is white.
                image = image.point(lambda grey: grey / 256).convert("L")
            image.thumbnail((SIDE, SIDE))
            ImageOps.exif_transpose(image).convert("RGBA").save(
                out := io.BytesIO(), "WEBP", method=2
            )
            data = out.getvalue()
    except Image.DecompressionBombError:
        raise bad_file(file, "An image may have at most 40 million pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise bad_file(file, "This isn't a PNG, JPEG, WebP or GIF image.") from None
    return Picture.objects.get_or_create({"webp": data}, pk=name_of(data))[0].pk


@lru_cache(maxsize=64)
def size_of(picture_id: str) -> tuple[int, int]:
    from PIL import Image

    return Image.open(io.BytesIO(Picture.objects.get(pk=picture_id).webp)).size
