"""Maps for tests: drawn by hand with creatures as letters, or scattered at random."""

from rules.grid import Grid, Space, Tile


def scene(drawing):
    """A grid, and the space of each letter but S, which is a secret door."""
    rows = drawing.split()
    squares = {}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark not in tuple(Tile):
                squares.setdefault(mark, []).append((x, y))
    floor = str.maketrans(dict.fromkeys(squares, "."))
    spaces = {mark: Space(*its[0], round(len(its) ** 0.5)) for mark, its in squares.items()}
    return Grid.parse(drawing.translate(floor)), spaces


def scattered(random, width, height, weights=(70, 20, 10)):
    """Floor, wall and difficult ground in those proportions."""
    return Grid(tuple("".join(random.choices(".#~", weights, k=width)) for _ in range(height)))


def places(grid, side=1):
    """Every space of that side that fits."""
    spaces = (Space(x, y, side) for y in range(grid.height) for x in range(grid.width))
    return [space for space in spaces if grid.fits(space)]
