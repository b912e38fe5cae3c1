"""Small files that would take all of a machine. They are read in a process with a cap on its memory and time."""

import json
import os
import struct
import subprocess
import sys
import tomllib
import zipfile
import zlib
from base64 import b64encode

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import resolve_settings
from tests.sheets.saving import ods_row, save_ods, save_text, save_xlsx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

READER = """
import resource, sys
from pathlib import Path
from playbench.services.printing import PrintOptions, print_sheet
from playbench.bots.learning.trained_bot import read_bot
from playbench.errors import BadInputError
from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import resolve_settings
from playbench.sheets.cards import Hints

resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for path in map(Path, sys.argv[1:]):
    try:
        if path.suffix == ".toml":
            resolve_settings(load_game("outbid"), rules=path)
        elif path.suffix == ".json":
            read_bot(path)
        else:
            print("Printed.", *print_sheet(path, PrintOptions(out=path.parent / "out"), Hints()).warnings)
    except BadInputError as error:
        print(" ".join(str(error).split())[:400], flush=True)
"""


def saved(folder, name, text):
    (path := folder / name).write_text(text, encoding="utf-8")
    return path


def toml(text):
    return lambda folder: saved(folder, "rules.toml", text)


def edited(path, old, new, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path) as before:
        parts = {name: before.read(name).decode().replace(old, new) for name in before.namelist()}
    with zipfile.ZipFile(path, "w", compression, compresslevel=1) as after:
        for name, part in parts.items():
            after.writestr(name, part)
    return path


def xlsx(old, new, **options):
    return lambda folder: edited(save_xlsx(folder, [["Imp"], ["Ogre"]]), old, new, **options)


def ods(rows, old="<none>", new=""):
    return lambda folder: edited(save_ods(folder, rows), old, new)


def lying_about_its_size(folder):
    packer = zlib.compressobj(wbits=-15)
    megabyte = packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH)
    with zipfile.ZipFile(path := folder / "cards.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", megabyte * 900)
        (part,) = archive.infolist()
        part.compress_type, part.file_size, part.CRC = zipfile.ZIP_DEFLATED, 9, zlib.crc32(bytes(9))
    return path


def blank_png(folder, width, height):
    Image.new("1", (width, height)).save(folder / "art.png")
    return save_text(folder, "Name,Image\nImp,art.png")


def svg_of_a_huge_picture(folder):
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 6, 0, 0, 0)
    packer = zlib.compressobj()
    start = packer.compress(b"\0") + packer.flush(zlib.Z_FULL_FLUSH)
    pixels = b"IDAT" + start + (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH)) * 1600
    chunks = (
        struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part)) for part in (header, pixels)
    )
    address = "data:image/png;base64," + b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(chunks)).decode()
    picture = f'<image width="9" height="9" href="{address}"/>'
    saved(folder, "art.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{picture}</svg>')
    return save_text(folder, "Name,Image\nImp,art.svg")


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
CASES = {
    "dotted key": (toml("a." * 20_000 + "a = 1"), "deeper than the limit of 16, at line 1"),
    "quoted header": (toml("x = '''\n'''\n[" + '"a" . ' * 20_000 + "a]"), "deeper than the limit of 16, at line 3"),
    "nested lists": (toml("purse = " + "[" * 20_000), "deeper than the limit of 16"),
    "many keys": (toml("".join(f"k{n}{'.a' * 15}=1\n" for n in range(25_000))), "limit of 50,000 dots"),
    "long number": (toml("purse = 0x" + "f" * 100_000), "limit of 200 letters"),
    "many presets": (toml(f'extends = "{"free-pass+" * 100_000}"'), "limit of 100 presets"),
    "accents": (lambda folder: save_text(folder, "a" + "\u0301\u0316" * 500_000), "limit of 100 accents"),
    "wide row": (lambda folder: save_text(folder, "ab," * 6_000_000), "a row is longer than the limit of 2 MB"),
    "blank row": (lambda folder: save_text(folder, ('"\n"' + "," * 10**6) * 20), "a row is longer than the limit"),
    "nested ODS": (ods("<a>" * 3_500_000 + "</a>" * 3_500_000), "limit of 1,500,000 XML elements"),
    "deep ODS": (ods(ods_row("<a>" * 900 + "</a>" * 900)), "deeper than the limit of 64"),
    "repeated cells": (ods(ods_row("Imp", rows=20_000, columns=200)), "limit of 500,000 cells"),
    "repeated text": (ods(ods_row("Imp " * 8000, rows=20_000)), "limit of 20 MB of text"),
    "long cell": (ods(ods_row("Imp " * 9000)), "limit of 32,767 letters"),
    "backwards": (ods(ods_row("Imp", columns=-(10**9))), "repeated is -1000000000"),
    "entities": (
        ods(ods_row("&e9;"), "<office:doc", f'<!DOCTYPE a [<!ENTITY e0 "Imp">{ENTITIES}]><office:doc'),
        "entit",
    ),
    "sheets": (lambda folder: save_ods(folder, *[""] * 501), "limit of 500 sheets"),
    "nested XLSX": (xlsx("<sheetData>", "<sheetData>" + "<a>" * 900 + "</a>" * 900), "deeper than the limit of 64"),
    "flat XLSX": (xlsx("</sheetData>", "</sheetData>" + "<a/>" * 2**21), "XML elements"),
    "one sheet twice": (xlsx("</sheets>", '<sheet name="B" xmlns:r="r" r:id="rId1"/></sheets>'), "share their cells"),
    "bzip2": (xlsx("Imp", "Imp", compression=zipfile.ZIP_BZIP2), "compresses in this way"),
    "false size": (lying_about_its_size, "not well-formed"),
    "bot": (lambda folder: saved(folder, "bot.json", json.dumps({"format": 1, "a": [[0]] * 10**6})), "20,000 values"),
    "large picture": (lambda folder: blank_png(folder, 8900, 8900), "Printed."),
    "thin picture": (lambda folder: blank_png(folder, 1, 70_000), "limit of 65,535 pixels"),
    "SVG": (svg_of_a_huge_picture, "Save it as a PNG"),
}


def answers(folder, names):
    for name in names:
        (folder / name).mkdir()
    paths = [CASES[name][0](folder / name) for name in names]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, "-c", READER, *paths], capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr[-600:]
    return dict(zip(names, done.stdout.splitlines(), strict=True))


def test_no_file_exhausts_the_machine_and_each_refusal_names_its_limit(tmp_path):
    assert {name: said for name, said in answers(tmp_path, CASES).items() if CASES[name][1] not in said} == {}


@given(st.lists(st.sampled_from(["." * 20, "[" * 20, "a" * 300, *"\"'#\\\n", '"""', "'''"])), st.booleans())
def test_the_limits_of_toml_pass_over_strings_and_comments(tmp_path_factory, parts, is_multiline):
    note = tomli_w.dumps({"about": "".join(parts)}, multiline_strings=is_multiline)
    text = f"{note}purse = 7 # {''.join(parts).replace(chr(10), '')}\n"
    path = saved(tmp_path_factory.getbasetemp(), "noted.toml", text)
    assert resolve_settings(load_game("outbid"), rules=path).purse == tomllib.loads(text)["purse"]
