import subprocess
import sys

# In a process of its own, where no earlier test has compiled anything.
PLAY = """
import sys
import numpy as np
import rules.kernels
from rules import dice

def signatures():
    return {
        (name, key, signature)
        for name, module in list(sys.modules.items()) if name.startswith("rules.kernels.")
        for key, value in vars(module).items()
        for signature in getattr(value, "signatures", ())
    }

rules.kernels.warm_up()
ready = signatures()
rig = dice.Rig()
rig.load(20, [20, 3])
for source in (dice.Dice(), dice.Dice(-1, np.int32(4), rig=rig), dice.Dice.scripted([2] * 99)):
    dice.d20(source, advantage=1, open_ended=True)
    dice.roll("4d6kh3", source)
for text in ("5", "-2d6+1", "4d6e6kh3", "3d6rol1", "1d6*1d6", "1d20 dis check", "9d9rol1", "()kh1"):
    dice.distribution(text)
    dice.roll_many(text, np.int16(10), 2**127)
dice.death_save(np.int32(-3), 10, True)
dice.death_odds(-3, 10)
print(len(ready) > 0, signatures() - ready)
"""


def test_after_warming_up_no_roll_waits_for_the_compiler():
    assert subprocess.check_output([sys.executable, "-c", PLAY], text=True) == "True set()\n"
