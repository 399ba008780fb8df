"""The picture that `/odds` shows: a bar chart, sized to be read on a phone."""

import io
import math
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rules.dice import Distribution

_WIDTH, _HEIGHT, _MARGIN = 960, 680, 28
_LEFT, _RIGHT, _TOP, _BOTTOM = 130, _WIDTH - _MARGIN, 160, 560
_MAX_BARS = 80
_TAIL = 0.0002  # left off each end, so that an open-ended roll does not flatten the rest
# Bars that reach the target differ from the rest in lightness, not in hue alone.
_PAPER, _INK, _GRID, _DARK, _PALE = "#ffffff", "#1b1f24", "#dde1e6", "#14467d", "#b4bcc6"
_SIGNS = str.maketrans("−–—×÷", "---*/")


class _Bars(NamedTuple):
    """Bars side by side from the total `first`, each of `step` totals."""

    first: int
    step: int
    heights: list[float]

    def x_of(self, total: float) -> float:
        """The left edge of a total."""
        return _LEFT + (total - self.first) / (self.step * len(self.heights)) * (_RIGHT - _LEFT)


def odds_chart(distribution: Distribution, title: str, target: int | None = None) -> bytes:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    bars = _bars(distribution, target)
    _draw_bars(pen, bars, _draw_scale(pen, max(bars.heights)), target)
    _draw_totals(pen, bars)
    headline = f"Average {distribution.mean:,.2f}".rstrip("0").rstrip(".")
    if target is not None:
        headline = f"{target:,} or more: {chance_of(distribution, target)}   |   {headline}"
    source = "Exact" if distribution.exact else f"Sampled from {distribution.samples:,} rolls"
    source += f". Each bar is {bars.step:,} totals." if bars.step > 1 else ""
    for y, text, size in ((20, title, 46), (84, headline, 38), (_HEIGHT - 54, source, 30)):
        pen.text((_MARGIN, y), _fitted(text, size), _INK, _font(size))
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _fitted(text: str, size: int) -> str:
    """One line that fits, in the characters that the bundled font has."""
    plain = unicodedata.normalize("NFKD", text[:200].translate(_SIGNS))
    line = " ".join(plain.encode("ascii", "ignore").decode().split())
    while _font(size).getlength(line) > _WIDTH - 2 * _MARGIN:
        line = line[:-4] + "..."
    return line


def chance_of(distribution: Distribution, target: int) -> str:
    """Never rounds a possibility to 0% or 100%."""
    chance = distribution.at_least(target)
    if distribution.exact and not int(distribution.totals[0]) < target <= int(
        distribution.totals[-1]
    ):
        return f"{chance:.0%}"
    return "under 0.1%" if chance < 0.001 else "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def _round_step(least: float) -> float:
    """The next of 1, 2, 5, 10, 20..."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _bars(distribution: Distribution, target: int | None) -> _Bars:
    totals = distribution.totals
    low, high = int(totals[0]), int(totals[-1])
    if high - low >= _MAX_BARS // 2:
        low, high = distribution.percentile(_TAIL), distribution.percentile(1 - _TAIL)
    step = int(_round_step(max(1, (high - low + 1) / _MAX_BARS)))
    first = low - (low - (target or 0)) % step if target is not None else low  # no bar straddles it
    shown = (totals >= low) & (totals <= high)
    heights = np.bincount((totals[shown] - first) // step, distribution.chances[shown]).tolist()
    padding = [0.0] * (2 if len(heights) < 3 else 0)
    return _Bars(first - step * len(padding), step, [*padding, *heights, *padding])


def _draw_scale(pen: ImageDraw.ImageDraw, tallest: float) -> float:
    """Draws the lines of chance, and gives the chance at the top one."""
    step = _round_step(tallest / 5)
    lines = math.ceil(tallest / step - 1e-9)
    for line in range(lines + 1):
        y = _BOTTOM - line / lines * (_BOTTOM - _TOP)
        pen.line((_LEFT, y, _RIGHT, y), _GRID if line else _INK, 2)
        pen.text((_LEFT - 12, y), f"{line * step * 100:g}%", _INK, _font(30), anchor="rm")
    return lines * step


def _draw_bars(pen: ImageDraw.ImageDraw, bars: _Bars, top: float, target: int | None) -> None:
    gap = (bars.x_of(bars.first + bars.step) - _LEFT) / 12
    for place, height in enumerate(bars.heights):
        total = bars.first + place * bars.step
        if height:
            left, right = bars.x_of(total) + gap, bars.x_of(total + bars.step) - gap
            y = _BOTTOM - max(2, height / top * (_BOTTOM - _TOP))
            reaches = target is None or total >= target
            pen.rectangle((left, y, right - 1, _BOTTOM - 1), _DARK if reaches else _PALE)
    if target is not None and bars.first <= target <= bars.first + bars.step * len(bars.heights):
        pen.line((bars.x_of(target), _TOP - 14, bars.x_of(target), _BOTTOM + 6), _INK, 3)


def _draw_totals(pen: ImageDraw.ImageDraw, bars: _Bars) -> None:
    font, end = _font(30), bars.first + bars.step * len(bars.heights)
    room = max(font.getlength(f"{total:,}") for total in (bars.first, end)) + 12
    step = int(_round_step(max(1, room * (end - bars.first) / (_RIGHT - _LEFT))))
    for total in range(bars.first + -bars.first % step, end, step):
        x, half = bars.x_of(total + 0.5), font.getlength(f"{total:,}") / 2
        if half <= x <= _WIDTH - half:
            pen.line((x, _BOTTOM, x, _BOTTOM + 8), _INK, 2)
            pen.text((x, _BOTTOM + 14), f"{total:,}", _INK, font, anchor="ma")
