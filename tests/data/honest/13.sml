(* Homework 1 *)

type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

exception IllegalMove;

(* Returns true iff the given position lies on the board. *)
fun legalpos ((x, y) : position) =
    (x >= 1 andalso x <= 8) andalso (y >= 1 andalso y <= 8);

(* Returns the color at the given position (0 for none). *)
fun color (place : position, (_, onBoard) : state) =
    case List.filter (fn (p, _) => p = place) onBoard
     of [] => 0
      | (_, c) :: _ => c;

(* Returns true iff nobody has played at the given position. *)
fun emptysquare (place : position, current : state) =
    color (place, current) = 0;

(* Returns the length of the outflanked run. Bails out with an exception
   when the run turns out to be open at the far end. *)
fun flanks ((x, y) : position, current : state, (stepX, stepY) : direction) =
    let
        exception Open
        val (player, _) = current
        fun runFrom (cx, cy) =
            case color ((cx, cy), current)
             of 0 => raise Open
              | c => if c = player then 0
                     else 1 + runFrom (cx + stepX, cy + stepY)
    in
        runFrom (x + stepX, y + stepY) handle Open => 0
    end;

(* Returns the state after playing at place.
   Raises IllegalMove if it is taken or off the board. *)
fun move (place : position, current : state) =
    let
        (* take a piece off, put it back the other way up *)
        fun turnOver (p : position, passed, []) = passed
          | turnOver (p, passed, (q, c) :: todo) =
            if p = q then passed @ ((q, ~c) :: todo)
            else turnOver (p, passed @ [(q, c)], todo)

        fun sweep (dir as (stepX, stepY)) (player, onBoard) =
            let
                fun advance (0, _, _, result) = result
                  | advance (n, cx, cy, result) =
                    advance (n - 1, cx + stepX, cy + stepY, turnOver ((cx, cy), [], result))
                val (x, y) = place
            in
                (player, advance (flanks (place, current, dir), x + stepX, y + stepY, onBoard))
            end

        val straight = sweep (0, 1) o sweep (0, ~1) o sweep (1, 0) o sweep (~1, 0)
        val diagonal = sweep (1, 1) o sweep (1, ~1) o sweep (~1, 1) o sweep (~1, ~1)
        fun finish (player, onBoard) = (~player, (place, player) :: onBoard) : state
    in
        if legalpos place andalso emptysquare (place, current)
        then finish (diagonal (straight current))
        else raise IllegalMove
    end;

(* Prints the state. *)
fun show (current : state) =
    let
        fun for (from, last, action) =
            if from > last then () else (action from; for (from + 1, last, action))
        fun printPiece 0 = print ". "
          | printPiece c = print (if c < 0 then "* " else "O ")
    in
        printPiece (#1 current);
        print "to move; board:\n";
        for (1, 8, fn r => (for (1, 8, fn c => printPiece (color ((c, 9 - r), current)));
                            print "\n"))
    end;

(* Required test cases *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);

(* Additional test: playing on a taken square *)
val refused = (move ((4,4), init); false) handle IllegalMove => true;
