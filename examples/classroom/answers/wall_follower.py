"""The wall follower: keep your left hand on the wall.

La main sur le mur : garder la main gauche contre le mur.
"""


def walk(robot):
    """Steer the robot to the exit."""
    while not robot.at_exit():
        if not robot.wall_left():
            robot.turn_left()
            robot.forward()
        elif not robot.wall_ahead():
            robot.forward()
        else:
            robot.turn_right()
