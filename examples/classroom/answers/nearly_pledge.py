"""Nearly Pledge: it lets go of the wall whenever it faces its first direction.

Presque Pledge : il lâche le mur dès qu'il retrouve sa direction de départ.
"""


def walk(robot):
    """Steer the robot to an exit in the outer wall."""
    counter = 0
    while not robot.at_exit():
        if counter != 0 and not robot.wall_left():
            robot.turn_left()
            counter = (counter + 1) % 4
            robot.show(counter=counter)
            robot.forward()
        elif not robot.wall_ahead():
            robot.forward()
        else:
            robot.turn_right()
            counter = (counter - 1) % 4
        robot.show(counter=counter)
