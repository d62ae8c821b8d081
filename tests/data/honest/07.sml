(* Homework 1 *)

(* ---- types ---- *)
type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

val BLACK = ~1;
val WHITE = 1;
val EMPTY = 0;
val SIZE = 8;

(* ---- functions ---- *)

(* Is pos on the board? *)
fun legalpos (pos : position) =
  let
    val (x, y) = pos
  in
    x >= 1 andalso y >= 1 andalso x <= SIZE andalso y <= SIZE
  end;

(* What color is at pos? *)
fun color (pos : position, gameState : state) =
  let
    fun lookup ([] : pieces) = EMPTY
      | lookup (first :: rest) = if #1 first = pos then #2 first else lookup rest
  in
    if legalpos pos then lookup (#2 gameState) else EMPTY
  end;

(* Is pos unoccupied? *)
fun emptysquare (pos : position, gameState : state) =
  color (pos, gameState) = EMPTY;

fun opponent (c : color) = if c = BLACK then WHITE else BLACK;

fun step ((x, y) : position, (dx, dy) : direction) = (x + dx, y + dy);

(* How many pieces would be captured going in direction dir? *)
fun flanks (pos : position, gameState : state, dir : direction) =
  let
    val player = #1 gameState
    fun skipEnemies (cur, seen) =
      if color (cur, gameState) = opponent player
      then skipEnemies (step (cur, dir), seen + 1)
      else (cur, seen)
    val (endPos, runLength) = skipEnemies (step (pos, dir), 0)
  in
    if color (endPos, gameState) = player then runLength else 0
  end;

(* The state after the current player goes at pos. *)
fun move (pos : position, gameState : state) =
  let
    val player = #1 gameState
    val allDirections = [(0,1), (1,1), (1,0), (1,~1), (0,~1), (~1,~1), (~1,0), (~1,1)]
    fun setPiece (at, board : pieces) =
      (at, player) :: List.filter (fn (p, _) => p <> at) board
    fun flipDirection (dir, board) =
      let
        fun go (_, 0, b) = b
          | go (cur, left, b) = go (step (cur, dir), left - 1, setPiece (cur, b))
      in
        go (step (pos, dir), flanks (pos, gameState, dir), board)
      end
  in
    (opponent player, foldl flipDirection (setPiece (pos, #2 gameState)) allDirections)
  end;

(* Print the state. *)
fun show (gameState : state) =
  let
    fun colorToString c = if c = BLACK then "*" else if c = WHITE then "O" else "."
    fun rowToString (x, y) =
      if x > SIZE then "\n"
      else " " ^ colorToString (color ((x, y), gameState)) ^ rowToString (x + 1, y)
    fun boardToString y =
      if y > SIZE then "" else boardToString (y + 1) ^ rowToString (1, y)
  in
    print (colorToString (#1 gameState) ^ " to move; board:\n" ^ boardToString 1)
  end;

(* ---- required tests ---- *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);

(* ---- my tests, all should be true ---- *)
val t1 = not (legalpos (0, 4));
val t2 = flanks ((3,5), init, (1,0)) = 1;
val t3 = emptysquare ((1,1), next3);
