(* Homework 1 *)

type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

(* on the board? *)
fun legalpos ((x, y) : position) =
  x >= 1 andalso x <= 8 andalso y >= 1 andalso y <= 8;

(* who's on this square? *)
fun color (_ : position, (_, []) : state) = 0
  | color (pos, (mover, (pos2, col) :: rest)) =
      if pos = pos2 then col
      else color (pos, (mover, rest));

(* nobody on this square? *)
fun emptysquare (pos : position, st : state) = color (pos, st) = 0;

(* how many do we trap this way? *)
fun flanks ((x, y) : position, (mover, pcs) : state, (dx, dy) : direction) =
  let
    fun peek dist = color ((x + dist * dx, y + dist * dy), (mover, pcs))
    fun enemies n = if peek (n + 1) = ~mover then enemies (n + 1) else n
    val trapped = enemies 0
  in
    if peek (trapped + 1) = 0 then 0 else trapped
  end;

(* place the piece, flip, hand over the turn *)
fun move (pos : position, (mover, pcs) : state) =
  let
    (* like adding to a set: overwrites if it's already there *)
    fun put (p : position) [] = [(p, mover)]
      | put p ((p2, col) :: rest) =
          if p = p2 then (p, mover) :: rest
          else (p2, col) :: put p rest

    (* start on the new square itself, so n flips means n+1 puts *)
    fun paint (x, y) _ 0 b = put (x, y) b
      | paint (x, y) (dx, dy) n b = paint (x + dx, y + dy) (dx, dy) (n - 1) (put (x, y) b)

    fun each [] = pcs
      | each (dir :: dirs) = paint pos dir (flanks (pos, (mover, pcs), dir)) (each dirs)
  in
    (~mover, each [(0, 1), (0, ~1), (1, 0), (~1, 0), (1, 1), (1, ~1), (~1, 1), (~1, ~1)])
  end;

(* draw it. I added row and column numbers because it made debugging easier *)
fun show ((mover, pcs) : state) =
  let
    fun stone ~1 = "*"
      | stone 0 = "."
      | stone _ = "O"
    fun grid (_, 0) = print "  1 2 3 4 5 6 7 8\n"
      | grid (0, y) = (print (Int.toString y); grid (1, y))
      | grid (9, y) = (print "\n"; grid (0, y - 1))
      | grid (x, y) = (print (" " ^ stone (color ((x, y), (mover, pcs)))); grid (x + 1, y))
  in
    print (stone mover ^ " to move; board:\n");
    grid (0, 8)
  end;

(* required test cases *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
