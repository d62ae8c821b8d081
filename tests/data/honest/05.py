def legalpos(position):
  return position[0] in range(1,9) and position[1] in range(1,9)

def color(position, state):
  found = [c for p,c in state[1] if p==position]
  if len(found)==0:
    return 0
  return found[0]

def emptysquare(position, state):
  return position not in [p for p,c in state[1]]

def flanks(position, state, direction):
  a,b = position
  total = 0
  for k in range(1,8):
    c = color((a+k*direction[0], b+k*direction[1]), state)
    if c==0 or c==state[0]:
      break
    total += 1
  return total

def move(position, state):
  who = state[0]
  lst = list(state[1])
  dxs = [1,1,1,0,0,-1,-1,-1]
  dys = [1,0,-1,1,-1,1,0,-1]
  for d in range(8):
    n = flanks(position, state, (dxs[d],dys[d]))
    for k in range(n):
      target = (position[0]+(k+1)*dxs[d], position[1]+(k+1)*dys[d])
      for idx in range(len(lst)):
        if lst[idx][0]==target:
          lst[idx] = (target,who)
  lst.insert(0,(position,who))
  if who==1:
    return (-1,lst)
  else:
    return (1,lst)

def show(state):
  grid = [['.']*8 for i in range(8)]
  for (a,b),c in state[1]:
    grid[8-b][a-1] = 'O' if c==1 else '*'
  print('O' if state[0]==1 else '*', 'to move; board:')
  for r in grid:
    print(*r)

init = (-1,[((4,4),-1),((4,5),1),((5,4),1),((5,5),-1)])
next1 = move((3,5),init); show(next1)
next2 = move((3,6),next1); show(next2)
next3 = move((5,3),next2); show(next3)
