def legalpos(position):
    if position[0] < 1 or position[0] > 8:
        return False
    elif position[1] < 1 or position[1] > 8:
        return False
    else:
        return True

def color(position, state):
    answer = 0
    for i in range(len(state[1])):
        if state[1][i][0] == position:
            answer = state[1][i][1]
    return answer

def emptysquare(position, state):
    if color(position, state) == 0:
        return True
    else:
        return False

def flanks(position, state, direction):
    num = 0
    current = position
    while True:
        current = (current[0] + direction[0], current[1] + direction[1])
        if legalpos(current) == False:
            return 0
        if emptysquare(current, state) == True:
            return 0
        if color(current, state) == state[0]:
            return num
        num = num + 1

#flips the pieces for one direction
def flip(position, state, direction, myList):
    num = flanks(position, state, direction)
    while num > 0:
        spot = (position[0] + direction[0]*num, position[1] + direction[1]*num)
        myList.remove((spot, state[0] * -1))
        myList.append((spot, state[0]))
        num = num - 1

def move(position, state):
    myList = state[1][:]
    flip(position, state, (0,1), myList)   #up
    flip(position, state, (0,-1), myList)  #down
    flip(position, state, (-1,0), myList)  #left
    flip(position, state, (1,0), myList)   #right
    flip(position, state, (1,1), myList)   #diagonals
    flip(position, state, (1,-1), myList)
    flip(position, state, (-1,1), myList)
    flip(position, state, (-1,-1), myList)
    myList.append((position, state[0]))
    return (state[0] * -1, myList)

def show(state):
    if state[0] == 1:
        print("O to move; board:")
    else:
        print("* to move; board:")
    row = 8
    while row >= 1:
        line = ""
        for col in range(1,9):
            if color((col,row), state) == 1:
                line = line + "O "
            elif color((col,row), state) == -1:
                line = line + "* "
            else:
                line = line + ". "
        print(line)
        row = row - 1

init = (-1,[((4,4),-1),((4,5),1),((5,4),1),((5,5),-1)])
next1 = move((3,5),init)
show(next1)
next2 = move((3,6),next1)
show(next2)
next3 = move((5,3),next2)
show(next3)
