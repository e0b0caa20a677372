import base64
import io
import subprocess
import sys

import pytest
from PIL import Image

from bot.features.speech.pictures import shrink
from rules.errors import Refusal

MEASURE = """
import re, sys
from bot.features.speech.pictures import shrink

def peak():
    with open("/proc/self/status") as status:
        return int(re.search(r"VmHWM:\\s*(\\d+)", status.read())[1]) // 1000

before = peak()
shrink(sys.stdin.buffer.read())
print(peak() - before)
"""


def picture(kind, mode, size, **options):
    saved = io.BytesIO()
    Image.new(mode, size).save(saved, kind, **options)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("kind", "mode", "size", "options", "limit"),
    [
        ("PNG", "1", (7000, 7000), {}, "16 megapixels"),
        ("WEBP", "RGB", (2100, 2000), {"lossless": True, "method": 0}, "4 megapixels"),
        ("JPEG", "CMYK", (3000, 3000), {"progressive": True}, "8 megapixels"),
        ("PNG", "1", (1, 20_001), {}, "20,000 pixels"),
    ],
)
def test_a_picture_that_would_take_too_much_memory_is_refused(kind, mode, size, options, limit):
    with pytest.raises(Refusal, match=limit):
        shrink(picture(kind, mode, size, **options))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("kind", "mode", "side"), [("PNG", "RGBA", 4000), ("JPEG", "RGB", 7000)])
def test_the_largest_pictures_add_under_100_mb(kind, mode, side):
    data = picture(kind, mode, (side, side), compress_level=1)
    run = subprocess.run([sys.executable, "-c", MEASURE], input=data, capture_output=True, check=True)
    assert int(run.stdout) < 100


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_taken_sideways_is_turned_upright(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    kept = base64.b64decode(shrink(picture(kind, "RGB", (1600, 1200), exif=exif)))
    assert Image.open(io.BytesIO(kept)).size == (192, 256)
