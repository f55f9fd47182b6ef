"""A pygame platformer. Arrows walk, space jumps, and a click fires a shot that digs.

With --demo it plays itself for five seconds, as fast as it can, and fails unless it digs its way
through the wall to the flag.
"""

import sys

import numpy as np
import pygame
from pygame import Vector2

import carom

MAP = """\
########################
#..............#.......#
#..............#.......#
#...===........#.......#
#..............#.......#
#......../######.......#
#......./#######.......#
########################"""
CELL, STEP, GRAVITY, SPEED, JUMP = 40, 1 / 60, 1500, 240, 650
TILES = {
    ".": carom.Tile.empty(),
    "#": carom.Tile.solid(),
    "/": carom.Tile.slope("high_y", 0, 1),
    "=": carom.Tile.one_way("low_y"),
}
HALF = Vector2(12, 18)
FLAG = pygame.Rect(21 * CELL, 5 * CELL, CELL, 2 * CELL)


class Game:
    """A grid, a world of shots in it, and a player. As on the screen, y runs down."""

    def __init__(self) -> None:
        cells = [[list(TILES).index(letter) for letter in row] for row in MAP.splitlines()]
        self.grid = carom.Grid(cells, list(TILES.values()), cell_size=CELL)
        self.world = carom.World(self.grid, gravity=(0, GRAVITY))
        self.player = carom.Mover(
            carom.Box(HALF), (2 * CELL, 6 * CELL), up=(0, -1), snap_distance=8
        )
        self.fall = 0.0
        flag = carom.Region.box([*FLAG.topleft, *FLAG.bottomright])
        self.flag = self.world.add_body((0, 0), kind="static", region=flag)
        self.has_won = False

    def fire(self, target: Vector2) -> None:
        """A shot flies 50 pixels a step, which is more than a cell, and still cannot tunnel."""
        muzzle = Vector2(self.player.position.tolist())
        if target != muzzle:
            velocity = (target - muzzle).normalize() * 3000
            self.world.add_body(muzzle, velocity=velocity, radius=3, response="remove")

    def step(self, walk: int, jumps: bool) -> None:
        """Moves the player and the shots, and digs where those land."""
        if self.player.floor:
            self.fall = -JUMP if jumps else 0
        elif self.player.ceiling:
            self.fall = max(self.fall, 0)
        self.fall += GRAVITY * STEP
        self.player.move(self.world, (walk * SPEED * STEP, self.fall * STEP), STEP)
        self.has_won |= any(crossing.body == self.flag for crossing in self.player.crossings)

        self.world.step(STEP)
        rows, columns = self.grid.cells.shape
        impacts = self.world.impacts
        for surface in impacts["surface"][impacts["b"] == carom.NO_BODY]:
            x, y = self.grid.get_surface_cell(surface)
            if 0 < x < columns - 1 and 0 < y < rows - 1:
                self.grid.set_cell((x, y), 0)

    def draw(self, screen: pygame.Surface) -> None:
        """Draws the world's own lines, and the player."""
        screen.fill("white")
        screen.fill("gold" if self.has_won else "lightgreen", FLAG)
        for line in self.world.draw():
            pygame.draw.line(screen, "black", line["start"].tolist(), line["end"].tolist())
        screen.fill("royalblue", pygame.Rect(self.player.position.tolist() - HALF, 2 * HALF))


def main(is_demo: bool) -> int:
    """Runs until the window is closed, or the demo ends."""
    pygame.display.init()
    game, clock, frame = Game(), pygame.time.Clock(), 0
    screen = pygame.display.set_mode(game.grid.bounds[2:].astype(np.int32).tolist())
    while not (is_demo and frame == 300):
        frame += 1
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return 0
            if event.type == pygame.MOUSEBUTTONDOWN:
                game.fire(Vector2(event.pos))
        keys = pygame.key.get_pressed()
        if is_demo and game.player.wall:
            game.fire(Vector2(game.player.wall.point.tolist()))
        game.step(
            1 if is_demo else keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_SPACE]
        )
        game.draw(screen)
        pygame.display.flip()
        clock.tick(0 if is_demo else 1 / STEP)
    print("Dug through to the flag." if game.has_won else "Stuck.")
    return 0 if game.has_won else 1


if __name__ == "__main__":
    sys.exit(main("--demo" in sys.argv))
