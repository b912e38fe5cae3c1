import pytest

from playbench.kit import hex_grid, square_grid


def beside(grid, name):
    return {grid.names[space] for space in grid.neighbours[grid.names.index(name)]}


@pytest.mark.parametrize(
    ("space", "neighbours"),
    [("b2", "a2 c2 b1 c1 b3 c3"), ("b3", "a3 c3 a2 b2 a4 b4"), ("a1", "b1 a2"), ("d2", "c2 d1 d3")],
)
def test_even_rows_of_hexes_lie_half_a_hex_to_the_right(space, neighbours):
    assert beside(hex_grid(4, 4), space) == set(neighbours.split())


def test_squares_touch_only_across_and_down():
    assert beside(square_grid(4, 4), "b2") == {"a2", "c2", "b1", "b3"}


@pytest.mark.parametrize("make", [hex_grid, square_grid])
@pytest.mark.parametrize(("columns", "rows"), [(10, 7), (1, 6), (5, 1)])
def test_a_distance_is_the_fewest_steps_between_neighbours(make, columns, rows):
    grid = make(columns, rows)
    for start, distances in enumerate(grid.distances):
        steps, waiting = {start: 0}, [start]
        for space in waiting:
            for neighbour in set(grid.neighbours[space]) - set(steps):
                steps[neighbour] = steps[space] + 1
                waiting.append(neighbour)
        assert dict(enumerate(distances)) == steps
