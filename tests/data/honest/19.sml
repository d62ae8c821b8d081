type color = int          (* ~1 black, 1 white, 0 nobody *)
type position = int * int
type piece = position * color
type pieces = piece list
type state = color * pieces
type direction = int * int

fun range (lo, hi) = if lo > hi then [] else lo :: range (lo + 1, hi)

fun pairs (xs, ys) = List.concat (map (fn x => map (fn y => (x, y)) ys) xs)

fun legalpos ((x, y) : position) =
  x >= 1 andalso x < 9 andalso y >= 1 andalso y < 9

(* at most one piece matches, so adding them up works *)
fun color (pos : position, (_, board) : state) =
  foldl op+ 0 (map (fn (p, c) => if p = pos then c else 0) board)

fun emptysquare (pos : position, (_, board) : state) =
  not (List.exists (fn (p, _) => p = pos) board)

(* find the nearest square that isn't the opponent's; it had better be ours *)
fun flanks ((x, y) : position, st : state, (dx, dy) : direction) =
  let
    val side = #1 st
    fun at n = color ((x + dx * n, y + dy * n), st)
    val stop = hd (List.filter (fn n => at n <> ~side) (range (1, 9)))
  in
    if at stop = side then stop - 1 else 0
  end

fun move (pos as (x, y) : position, st as (side, board) : state) =
  let
    val directions = List.filter (fn d => d <> (0, 0)) (pairs (range (~1, 1), range (~1, 1)))
    fun capture (dx, dy) (p, c) =
      if List.exists (fn n => p = (x + dx * n, y + dy * n))
                     (range (1, flanks (pos, st, (dx, dy))))
      then (p, ~c)
      else (p, c)
    val board' = foldl (fn (d, b) => map (capture d) b) board directions
  in
    (~side, (pos, side) :: board')
  end

fun show (st : state) =
  let
    fun icon c = String.substring ("*.O", c + 1, 1)
    fun put (y, x) = print (icon (color ((x, y), st)) ^ (if x = 8 then "\n" else " "))
  in
    print (icon (#1 st) ^ " to move; board:\n");
    List.app put (pairs (rev (range (1, 8)), range (1, 8)))
  end;

(* required *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
