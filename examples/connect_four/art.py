"""The rack, in which you touch a column."""

from playbench.kit import NOBODY, Area, Art, Panel, Scene, Tabletop, draw

from .rules import COLUMNS, ROWS, ConnectFour, Drop


class Rack(Art[ConnectFour]):
    def draw(self, scene: Scene[ConnectFour]) -> Tabletop:
        shapes = [draw.rect(0, 0, 60 * COLUMNS, 60 * ROWS, 14, fill="#e9dfc8")]
        for space, seat in enumerate(scene.view.discs):
            x, y = 30 + 60 * (space % COLUMNS), 60 * ROWS - 30 - 60 * (space // COLUMNS)
            shapes.append(draw.circle(x, y, 25, fill=self.backdrop))
            if seat != NOBODY:
                shapes.append(draw.piece(f"disc {space}", x, y, draw.seat_token(seat, 0, 0, 23), enters="pop"))
        for column in range(COLUMNS):
            shapes.append(scene.target(draw.rect(60 * column + 2, 2, 56, 60 * ROWS - 4, 12), Drop(column + 1)))
        rack = Panel(Area.BOARD, "The rack", 60 * COLUMNS, 60 * ROWS, draw.group(*shapes))
        return Tabletop([rack], "Touch a column." if scene.moves else "")
