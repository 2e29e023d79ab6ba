"""screenshot.py COMMAND...: lets the game play itself with no display, and checks what it draws and prints."""

import os
import re
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

WIDTH, HEIGHT = 960, 600
BELOW_STATISTICS = 130  # above this line the overlay tells times, which vary
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}


def play(*arguments: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([*sys.argv[1:], *arguments], env=NO_DISPLAY, capture_output=True, text=True, check=False)


def png_lines(data: bytes) -> list[bytes]:
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    chunks, at = {}, 8
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4], "big")
        assert zlib.crc32(data[at + 4 : end]) == int.from_bytes(data[end : end + 4], "big")
        chunks[data[at + 4 : at + 8]] = data[at + 8 : end]
        at = end + 4
    assert struct.unpack(">IIBB", chunks[b"IHDR"][:10]) == (WIDTH, HEIGHT, 8, 2)
    pixels, line = zlib.decompress(chunks[b"IDAT"]), 1 + 3 * WIDTH
    return [pixels[y * line + 1 : (y + 1) * line] for y in range(HEIGHT)]


def bmp_greens(data: bytes) -> list[bytes]:
    assert data.startswith(b"BM") and struct.unpack_from("<ii", data, 18) == (WIDTH, HEIGHT)
    pixels, line = data[int.from_bytes(data[10:14], "little") :], 3 * WIDTH
    return [pixels[y * line + 1 : (y + 1) * line : 3] for y in reversed(range(HEIGHT))]


def plays_the_same_game_on_any_number_of_threads(folder: Path) -> None:
    png, bmp = folder / "a café.png", folder / "b.bmp"
    first = play("--frames", "500", "--threads", "1", "--screenshot", str(png))
    second = play("--frames", "500", "--threads", "4", "--screenshot", str(bmp))
    for run in first, second:
        assert run.returncode == 0 and "EG_ERR" not in run.stderr, run.stderr
    assert re.match(r"Score [1-9]", first.stdout), first.stdout
    assert first.stdout == second.stdout

    lines = png_lines(png.read_bytes())[BELOW_STATISTICS:]
    assert [line[1::3] for line in lines] == bmp_greens(bmp.read_bytes())[BELOW_STATISTICS:]


def draws_the_ship_and_its_ball_on_the_sky(folder: Path) -> None:
    png = folder / "start.png"
    assert play("--frames", "20", "--screenshot", str(png)).returncode == 0
    arena = b"".join(png_lines(png.read_bytes())[250:500])  # between the title and the gauges
    pixels = list(zip(arena[0::3], arena[1::3], arena[2::3]))
    assert sum(r < 180 and g > 220 and b > 240 for r, g, b in pixels) > 50, "no ship"
    assert sum(r > 240 and g > 200 and b < 180 for r, g, b in pixels) > 50, "no ball"
    assert sum(max(pixel) < 90 for pixel in pixels) > 0.8 * len(pixels), "no sky"


def refuses_what_it_cannot_do(folder: Path) -> None:
    for arguments, status, words in [
        (["--frames", "many"], 2, "--frames needs a number"),
        (["--screenshot"], 2, "--screenshot needs a value"),
        (["--speed", "2"], 2, "--speed is not an option"),
        (["--frames", "1", "--enemies", str(folder / "absent.json")], 1, "absent.json"),
        (["--frames", "1", "--screenshot", str(folder / "absent" / "a.png")], 1, "absent"),
    ]:
        run = play(*arguments)
        assert run.returncode == status and words in run.stderr, run


with tempfile.TemporaryDirectory() as scratch:
    plays_the_same_game_on_any_number_of_threads(Path(scratch))
    draws_the_ship_and_its_ball_on_the_sky(Path(scratch))
    refuses_what_it_cannot_do(Path(scratch))
