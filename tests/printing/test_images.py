import numpy as np
import pytest
from PIL import Image

from playbench.errors import BadInputError
from playbench.kit import draw, paper
from playbench.printing.layout.selection import with_own_art
from playbench.printing.render.images import Images
from playbench.printing.render.typst import Picture, Renderer


@pytest.mark.parametrize("suffix", ["jpg", "png", "tiff", "webp"])
def test_a_large_photo_that_was_taken_sideways_is_printed_upright(tmp_path, suffix):
    photo, exif = Image.new("RGB", (1500, 750), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 750, 750))
    exif[0x0112] = 6  # its left side is the top
    photo.save(path := tmp_path / f"photo.{suffix}", exif=exif)
    with Renderer() as renderer:
        drawn = np.asarray(renderer.image(Picture(5, 10, Images(renderer).within(path, 0, 0, 5, 10)), (50, 100)))
    corners = [drawn[y, x] for y in (5, 95) for x in (5, 45)]
    assert np.allclose(corners, [(255, 0, 0, 255)] * 2 + [(0, 0, 255, 255)] * 2, atol=8)


def test_own_art_that_later_art_would_cover_is_refused(tmp_path):
    Image.new("RGB", (9, 9)).save(path := tmp_path / "art.png")
    cards = [paper.Component("cards", name, paper.POKER, paper.Side(draw.Shape())) for name in ("imp", "ogre")]
    with Renderer() as renderer:
        assert all(
            card.face.art.markup for card in with_own_art(cards, [f"cards={path}", f"imp={path}"], Images(renderer))
        )
        with pytest.raises(BadInputError, match="a later --art covers"):
            with_own_art(cards, [f"imp={path}", f"cards={path}"], Images(renderer))
