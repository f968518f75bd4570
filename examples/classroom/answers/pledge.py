"""The Pledge algorithm: follow an obstacle until the turns add up to zero.

L'algorithme de Pledge : longer un obstacle jusqu'à ce que la somme des virages soit 0.
"""


def walk(robot):
    """Steer the robot to an exit in the outer wall."""
    counter = 0
    while not robot.at_exit():
        if counter != 0 and not robot.wall_left():
            robot.turn_left()
            counter += 1
            robot.show(counter=counter)
            robot.forward()
        elif not robot.wall_ahead():
            robot.forward()
        else:
            robot.turn_right()
            counter -= 1
        robot.show(counter=counter)
