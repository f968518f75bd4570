"""Keep your left hand on the wall until the exit.

    robot.forward()   robot.turn_left()   robot.turn_right()   robot.at_exit()
    robot.wall_ahead()   robot.wall_left()   robot.wall_right()

Gardez la main gauche contre le mur jusqu'à la sortie.

    robot.avancer()   robot.tourner_gauche()   robot.tourner_droite()
    robot.mur_devant()   robot.mur_gauche()   robot.mur_droite()   robot.sur_sortie()

    damier maze check mazes.json wall_follower.py --run --watch
"""


def walk(robot):
    """Steer the robot to the exit. This only goes as far as the first wall."""
    while not robot.wall_ahead():
        robot.forward()
