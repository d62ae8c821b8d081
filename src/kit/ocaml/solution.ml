(* Othello, by YOUR NAME. *)

type color = int (* -1 is black, 1 is white, 0 is neither *)
type position = int * int (* x and y, from (1, 1) at the lower left *)
type piece = position * color
type state = color * piece list (* who moves next, and what is on the board *)
type direction = int * int (* one step to a neighbouring square *)

(* Is the position on the board? *)
let legalpos (pos : position) : bool =
  failwith "legalpos is not written yet"

(* The color at a position: 0 if it is empty or off the board. *)
let color (pos : position) (s : state) : color =
  failwith "color is not written yet"

(* Is this square of the board empty? *)
let emptysquare (pos : position) (s : state) : bool =
  failwith "emptysquare is not written yet"

(* How many opposing pieces a move to this empty square would outflank in one direction. *)
let flanks (pos : position) (s : state) (dir : direction) : int =
  failwith "flanks is not written yet"

(* The state after a move to this empty square, even one that flips nothing. *)
let move (pos : position) (s : state) : state =
  failwith "move is not written yet"

(* Who is to move, then the rows from the top down. *)
let show (s : state) : string =
  failwith "show is not written yet"

(* Extra credit, if you like: a player. PLAYER.md shows how to start.
   let choose (s : state) : position = ... *)

(* The required test cases. They raise an exception until move and show are written. *)
let init : state = (-1, [ ((4, 4), -1); ((4, 5), 1); ((5, 4), 1); ((5, 5), -1) ]);;
let next1 = move (3, 5) init;;
let next2 = move (3, 6) next1;;
let next3 = move (5, 3) next2;;
let () = List.iter (fun s -> print_string (show s)) [ next1; next2; next3 ];;
