# Homework 1
import sys


def legalpos(position):
    x = position[0]
    y = position[1]
    if (x > 0 and x < 9 and y > 0 and y < 9):
        return True
    return False


def color(position, state):
    if (not legalpos(position)):
        return 0
    if ((position, 1) in state[1]):
        return 1
    if ((position, -1) in state[1]):
        return -1
    return 0


def emptysquare(position, state):
    return (color(position, state) == 0)


def flanks(position, state, direction):
    distance = 0
    done = False
    result = 0
    while (not done):
        distance += 1
        checkX = position[0] + distance * direction[0]
        checkY = position[1] + distance * direction[1]
        if (emptysquare((checkX, checkY), state)):
            done = True
        elif (color((checkX, checkY), state) == state[0]):
            result = distance - 1
            done = True
    return result


def sign(n):
    if (n == 0):
        return 0
    return n // abs(n)


# go through every piece and see if it lines up with the new one
def move(position, state):
    currentPlayer = state[0]
    newBoard = []
    for piece in state[1]:
        diffX = piece[0][0] - position[0]
        diffY = piece[0][1] - position[1]
        newColor = piece[1]
        if (diffX == 0 or diffY == 0 or abs(diffX) == abs(diffY)):
            limit = flanks(position, state, (sign(diffX), sign(diffY)))
            if (abs(diffX) <= limit and abs(diffY) <= limit):
                newColor = currentPlayer
        newBoard.append((piece[0], newColor))
    newBoard.append((position, currentPlayer))
    return (0 - currentPlayer, newBoard)


def show(state):
    chars = ["* ", ". ", "O "]
    sys.stdout.write(chars[state[0] + 1] + "to move; board:\n")
    for y in [8, 7, 6, 5, 4, 3, 2, 1]:
        for x in [1, 2, 3, 4, 5, 6, 7, 8]:
            sys.stdout.write(chars[color((x, y), state) + 1])
        sys.stdout.write("\n")


# Required tests
init = (-1, [((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)])
next1 = move((3, 5), init)
show(next1)
next2 = move((3, 6), next1)
show(next2)
next3 = move((5, 3), next2)
show(next3)
