"""The picture's colours. None carries a meaning alone: each goes with a shape or a pattern."""

Colour = tuple[int, int, int]

INK = (24, 26, 33)
WHITE = (255, 255, 255)
PAGE = (30, 32, 40)
TEXT = (236, 236, 240)
QUIET_TEXT = (176, 181, 196)

UNEXPLORED = (15, 16, 21)
REMEMBERED = (30, 40, 78)
FLOOR = (238, 230, 211)
FLOOR_SHADE = (233, 224, 203)
GRID_LINE = (92, 76, 48)
WALL = (69, 73, 88)
WALL_FACE = (112, 118, 138)
ROUGH = (104, 164, 176)
ROUGH_MARK = (44, 104, 122)
WOOD = (176, 118, 58)
GLASS = (168, 222, 246)

FALLEN = (168, 168, 172)
CORPSE = (214, 208, 198)
BADGE = (226, 204, 255)
HEALTH = ((255, 96, 80), (255, 160, 64), (240, 226, 90), (120, 230, 130))

ZONE = (112, 58, 190)
BLAST = (226, 96, 10)
HIT = (255, 196, 0)
HARM = (200, 24, 48)
HEALING = (0, 128, 92)
MISS = (84, 88, 102)
OPEN_LINE = (0, 128, 92)
CREATURE_LINE = (214, 110, 0)
WALL_LINE = (200, 24, 48)
FLANK_LINE = (112, 58, 190)
