import io

import numpy as np
import pytest
from PIL import Image

from bot.render.chart import odds_chart
from rules.dice import distribution


def greys(expression, target=None, title="odds"):
    image = Image.open(io.BytesIO(odds_chart(distribution(expression), title, target)))
    assert image.format == "PNG"
    return np.asarray(image.convert("L"))


def test_bars_that_reach_the_target_are_told_apart_without_colour():
    across_the_bars = greys("1d20", target=16)[520, 130:]
    dark, pale = (
        (across_the_bars < 90).sum(),
        ((across_the_bars > 170) & (across_the_bars < 200)).sum(),
    )
    assert dark / (dark + pale) == pytest.approx(0.25, abs=0.02)


@pytest.mark.parametrize(
    "expression",
    ["5", "0", "-1d4", "1d6!", "1d20 check", "10000d6", "1d2*999999999999", "1d1000000"],
)
@pytest.mark.parametrize("target", [None, 3, -(10**30)])
def test_any_distribution_has_bars_and_any_title_stays_in_the_picture(expression, target):
    picture = greys(expression, target, title="Ünïcode 🐉\n" * 50)
    assert (picture[556, 130:] < 200).any()
    assert (picture[:140, -20:] == 255).all()
