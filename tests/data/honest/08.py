dirs = {'N': (0, 1), 'S': (0, -1), 'E': (1, 0), 'W': (-1, 0),
        'NE': (1, 1), 'NW': (-1, 1), 'SE': (1, -1), 'SW': (-1, -1)}

def legalpos(position):
    x, y = position
    return 1 <= x <= 8 and 1 <= y <= 8

def color(position, state):
    for p, c in state[1]:
        if p == position:
            return c
    return 0

def emptysquare(position, state):
    return legalpos(position) and color(position, state) == 0

def flanks(position, state, direction):
    '''how many get flipped going this way'''
    x, y = position
    i, j = direction
    for n in range(8):
        x, y = x + i, y + j
        product = color((x, y), state) * state[0]
        if product > 0:    # same color as me
            return n
        if product == 0:   # blank or fell off
            break
    return 0

def to_grid(pieces):
    '''9x9 so I can ignore index 0'''
    g = []
    for _ in range(9):
        g.append([0] * 9)
    for (x, y), c in pieces:
        g[x][y] = c
    return g

def to_list(g):
    return [((x, y), g[x][y]) for x in range(1, 9) for y in range(1, 9) if g[x][y] != 0]

def move(position, state):
    turn, pieces = state
    if not emptysquare(position, state):
        print('bad move')
        return state
    g = to_grid(pieces)
    x, y = position
    for i, j in dirs.values():
        # n = 0 is the new piece
        for n in range(flanks(position, state, (i, j)) + 1):
            g[x + i*n][y + j*n] = turn
    return (-turn, to_list(g))

def show(state):
    turn, pieces = state
    g = to_grid(pieces)
    pic = lambda c: '.' if c == 0 else ('O' if c > 0 else '*')
    print('%s to move; board:' % pic(turn))
    for y in range(8, 0, -1):
        print(' '.join([pic(column[y]) for column in g[1:]]))

# tests
init = (-1, [((4,4),-1), ((4,5),1), ((5,4),1), ((5,5),-1)])
next1 = move((3,5), init)
show(next1)
next2 = move((3,6), next1)
show(next2)
next3 = move((5,3), next2)
show(next3)
