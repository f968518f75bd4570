"""Go straight on. At a wall, turn right and follow it with your left hand.

Count -1 for each right turn and +1 for each left turn. At 0, let go of the wall.

Allez tout droit. Face à un mur, tournez à droite et longez-le de la main gauche.
Comptez -1 par virage à droite et +1 par virage à gauche. À 0, lâchez le mur.

    damier maze check pledge-mazes.json pledge.py --run --watch
"""


def walk(robot):
    """Steer the robot to the exit. This only makes the first turn."""
    counter = 0
    while not robot.wall_ahead():
        robot.forward()
    robot.turn_right()
    counter -= 1
    robot.show(counter=counter)
