(*                                                   Othello: a model solution *)

type color = int;                  (* ~1 is black, 1 is white, 0 is neither *)
type position = int * int;         (* x and y, from (1,1) at the lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces;       (* who moves next, and what is on the board *)
type direction = int * int;        (* one step to a neighbouring square *)

(* Is the position on the board? *)
fun legalpos ((x, y) : position) =
    1 <= x andalso x <= 8 andalso 1 <= y andalso y <= 8;

(* The color at a position.  No piece lies off the board, so there it is 0. *)
fun color (_ : position, (_, []) : state) = 0
  | color (pos, (player, (at, c) :: rest)) =
    if at = pos then c else color (pos, (player, rest));

(* Is the position a square with no piece on it? *)
fun emptysquare (pos : position, s : state) =
    legalpos pos andalso color (pos, s) = 0;

(* How many opposing pieces a move here would outflank in one direction.
   The run counts only if one of the player's own pieces closes it. *)
fun flanks (pos : position, s as (player, _) : state, (dx, dy) : direction) =
    let
        fun walk ((x, y), run) =
            let
                val next = (x + dx, y + dy)
            in
                case color (next, s) of
                    0 => 0
                  | c => if c = player then run else walk (next, run + 1)
            end
    in
        walk (pos, 0)
    end;

(* The state after the player puts a piece on an empty position. *)
fun move (pos as (x, y) : position, s as (player, board) : state) =
    let
        val directions =
            [(0, 1), (1, 1), (1, 0), (1, ~1), (0, ~1), (~1, ~1), (~1, 0), (~1, 1)]
        fun run (d as (dx, dy)) =
            List.tabulate (flanks (pos, s, d), fn i => (x + dx * (i + 1), y + dy * (i + 1)))
        val flipped = List.concat (map run directions)
        fun flip (at, c) =
            if List.exists (fn p => p = at) flipped then (at, player) else (at, c)
    in
        (~player, (pos, player) :: map flip board)
    end;

(* Prints who is to move, then the rows from the top down. *)
fun show (s as (player, _) : state) =
    let
        val across = [1, 2, 3, 4, 5, 6, 7, 8]
        fun mark ~1 = "*"
          | mark 1 = "O"
          | mark _ = "."
        fun row y =
            String.concatWith " " (map (fn x => mark (color ((x, y), s))) across) ^ "\n"
    in
        print (mark player ^ " to move; board:\n" ^ concat (map row (rev across)))
    end;

(* The required test cases. *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
(* Tidied by rook *)
