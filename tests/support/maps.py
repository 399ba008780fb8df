"""Maps for tests: drawn by hand with creatures as letters, or scattered at random."""

from itertools import product

from rules.grid import Edge, Grid, Space, Tile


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


def partitioned(random, grid, share=0.2):
    """With something on about that share of its edges."""
    edges = (Edge(*each) for each in product(range(grid.width), range(grid.height), (False, True)))
    chosen = [edge for edge in edges if grid.has_edge(edge) and random.random() < share]
    return grid.with_edges({edge: random.choice("######+S/o=") for edge in chosen})


def plan(drawing):
    """As `scene`, with an edge between each two squares: - and | are walls. Rows start at `:`."""
    lines = [line.partition(":")[2] for line in drawing.splitlines() if ":" in line]
    grid, spaces = scene("\n".join(line[::2] for line in lines[::2]))
    edges = {
        Edge((x + 1) // 2, (y + 1) // 2, x % 2 == 1): "#" if mark in "-|" else mark
        for y, line in enumerate(lines)
        for x, mark in enumerate(line)
        if (x + y) % 2 and mark != " "
    }
    return grid.with_edges(edges), spaces
