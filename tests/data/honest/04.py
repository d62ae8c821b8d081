# Homework 1
# black is -1, white is 1, nothing is 0

# checks whether the position is on the board
def legalpos(position):
    (x, y) = position
    return x >= 1 and x <= 8 and y >= 1 and y <= 8

# looks through the pieces for the one at this position
def color(position, state):
    for piece in state[1]:
        if piece[0] == position:
            return piece[1]
    return 0

# a square is empty when it has no color
def emptysquare(position, state):
    return color(position, state) == 0

# counts the flanked pieces using recursion
def flanks(position, state, direction):
    def helper(pos, soFar):
        nextPos = (pos[0] + direction[0], pos[1] + direction[1])
        nextColor = color(nextPos, state)
        if nextColor == 0:
            # nothing on the other end
            return 0
        elif nextColor == state[0]:
            # found our own piece
            return soFar
        else:
            return helper(nextPos, soFar + 1)
    return helper(position, 0)

# returns a copy of the list with one piece turned over
def flipPiece(pos, pieceList):
    return [(p, -c) if p == pos else (p, c) for (p, c) in pieceList]

# makes a move and gives back the new state
def move(position, state):
    (turn, pieceList) = state
    for xDir in [-1, 0, 1]:
        for yDir in [-1, 0, 1]:
            # (0, 0) is not a direction
            if xDir == 0 and yDir == 0:
                continue
            howMany = flanks(position, state, (xDir, yDir))
            (x, y) = position
            for _ in range(howMany):
                x += xDir
                y += yDir
                pieceList = flipPiece((x, y), pieceList)
    return (-turn, pieceList + [(position, turn)])

# turns a color into what we print for it
def toChar(c):
    if c == -1:
        return '*'
    if c == 1:
        return 'O'
    return '.'

# prints the state, top row first
def show(state):
    output = toChar(state[0]) + ' to move; board:'
    for i in range(8):
        output += '\n'
        for j in range(8):
            output += toChar(color((j + 1, 8 - i), state)) + ' '
    print(output)

# test cases
init = (-1, [((4,4),-1), ((4,5),1), ((5,4),1), ((5,5),-1)])
show(init)
next1 = move((3,5), init)
show(next1)
next2 = move((3,6), next1)
show(next2)
next3 = move((5,3), next2)
show(next3)
