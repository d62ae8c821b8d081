(*                                                                    YOUR NAME *)

type color = int;                  (* ~1 is black, 1 is white, 0 is neither *)
type position = int * int;         (* x and y, from (1,1) at the lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces;       (* who moves next, and what is on the board *)
type direction = int * int;        (* one step to a neighbouring square *)

(* Is the position on the board? *)
fun legalpos (pos : position) : bool =
    raise Fail "legalpos is not written yet";

(* The color at a position: 0 if it is empty or off the board. *)
fun color (pos : position, s : state) : color =
    raise Fail "color is not written yet";

(* Is this square of the board empty? *)
fun emptysquare (pos : position, s : state) : bool =
    raise Fail "emptysquare is not written yet";

(* How many opposing pieces a move to this empty square would outflank in one direction. *)
fun flanks (pos : position, s : state, dir : direction) : int =
    raise Fail "flanks is not written yet";

(* The state after a move to this empty square, even one that flips nothing. *)
fun move (pos : position, s : state) : state =
    raise Fail "move is not written yet";

(* Prints who is to move, then the rows from the top down. *)
fun show (s : state) : unit =
    raise Fail "show is not written yet";

(* Extra credit, if you like: a player.  PLAYER.md shows how to start.
   fun choose (s : state) : position = ... *)

(* The required test cases.  They raise an exception until move and show are written. *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
