"""Ask for a size, then draw a maze with the turtle."""

from damier import maze
from damier.window.turtle import show_with_turtle

rows = int(input("Rows: "))
cols = int(input("Columns: "))

puzzle = maze.generate(rows, cols)
show_with_turtle(maze.draw(puzzle))
