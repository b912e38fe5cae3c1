"""Printing in-process, and reading the files back as a printer would see them."""

from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path

from playbench.kit import draw, paper
from playbench.printing.job import Job, Outputs, files_of
from playbench.printing.layout.sheets import Setup
from playbench.printing.render.typst import Renderer

DOTS_A_MM = 5


class Made(NamedTuple):
    files: dict
    warnings: list


def made(components, fonts=(), outputs=None, **setup):
    warnings = []
    with Renderer(fonts) as renderer:
        job = Job("Trial", "Trial, seventh draft", components)
        return Made(dict(files_of(job, Outputs(Setup(**setup), **outputs or {}), renderer, warnings)), warnings)


class Letters(str):
    """Searched without regard to spaces, which a PDF reader can only guess at."""

    def __new__(cls, text):
        return super().__new__(cls, "".join(text.split()))

    def __contains__(self, words):
        return self.count(words) > 0

    def count(self, words):
        return str.count(self, Letters(words))

    def lower(self):
        return Letters(str.lower(self))


def page_texts(pdf):
    return [Letters(page.get_textpage().get_text_range()) for page in pdfium.PdfDocument(pdf)]


def pixels(pdf, number, dots_a_mm=DOTS_A_MM):
    page = pdfium.PdfDocument(pdf)[number]
    return np.asarray(page.render(scale=dots_a_mm * 25.4 / 72).to_pil().convert("RGB"))


def page_size(pdf):
    return tuple(length * 25.4 / 72 for length in pdfium.PdfDocument(pdf)[0].get_size())


def extent(image, colour, dots_a_mm=DOTS_A_MM):
    """Left, top, right and foot of all that has exactly this colour, in mm."""
    is_colour = (image[..., 0] == colour[0]) & (image[..., 1] == colour[1]) & (image[..., 2] == colour[2])
    rows, columns = np.flatnonzero(is_colour.any(axis=1)), np.flatnonzero(is_colour.any(axis=0))
    if not len(rows):
        return None
    return np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1]) / dots_a_mm


def cut_boxes(svg):
    root = ElementTree.fromstring(svg)
    assert {element.tag.partition("}")[2] for element in root} == {"path"}
    scale = float(root.get("width").removesuffix("mm")) / float(root.get("viewBox").split()[2])
    assert scale == pytest.approx(25.4 / 72, rel=1e-5)
    for element in root:
        assert element.get("d").endswith("Z")
        assert "transform" not in element.attrib
        parse_path(element.get("d"), pen := BoundsPen(None))
        yield np.array(pen.bounds) * scale


def css(colour):
    return "#{:02x}{:02x}{:02x}".format(*colour)


def shade(number, what):
    """A colour that only this part of this piece has."""
    return (20 + 7 * number, *{"face": (30, 200), "back": (200, 30), "dot": (120, 10), "dot behind": (10, 120)}[what])


def marked(number, outline):
    """Each side has its own colour, and a dot near the corner that is top left on the face."""
    (x, y), across, down = outline.middle, outline.across / 5, outline.down / 4
    face, back = (
        paper.Side(draw.circle(x + sign * across, y - down, 2, fill=css(shade(number, dot))), css(shade(number, side)))
        for sign, side, dot in ((-1, "face", "dot"), (1, "back", "dot behind"))
    )
    return paper.Component("cards", f"card {number}", outline, face, back)
