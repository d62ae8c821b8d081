(* A right solution in the style of a beginner: global helpers, ifs and selectors. *)
type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

val black = ~1;
val white = 1;

fun inRange (n : int) = n > 0 andalso n < 9;

fun next ((x, y) : position, (dx, dy) : direction) = (x + dx, y + dy);

fun find (_ : position, [] : pieces) = 0
  | find (p, first :: others) =
    if #1 first = p then #2 first else find (p, others);

fun legalpos ((x, y) : position) = inRange x andalso inRange y;

fun color (p : position, s : state) =
    if legalpos p then find (p, #2 s) else 0;

fun emptysquare (p : position, s : state) = find (p, #2 s) = 0;

fun flanks (p : position, s : state, d : direction) =
    let
        fun scan (q, seen) =
            if not (legalpos q) then 0
            else if emptysquare (q, s) then 0
            else if color (q, s) <> #1 s then scan (next (q, d), seen + 1)
            else seen
    in
        scan (next (p, d), 0)
    end;

fun move (p : position, (me, board) : state) =
    let
        fun paint (_, []) = []
          | paint (q, (r, c) :: rest) =
            if q = r then (r, me) :: rest else (r, c) :: paint (q, rest)
        fun turnOver (q, d, n, b) =
            if n = 0 then b
            else turnOver (next (q, d), d, n - 1, paint (next (q, d), b))
        fun along (d, b) = turnOver (p, d, flanks (p, (me, board), d), b)
        val straight = along ((1, 0), along ((~1, 0), along ((0, 1), along ((0, ~1), board))))
        val all = along ((1, 1), along ((1, ~1), along ((~1, 1), along ((~1, ~1), straight))))
    in
        (if me = black then white else black, (p, me) :: all)
    end;

fun show (s : state) =
    let
        fun symbol c =
            if c = black then "*" else if c = white then "O" else "."
        fun printRow (x, y) =
            if x > 8 then print "\n"
            else (print (symbol (color ((x, y), s)) ^ " "); printRow (x + 1, y))
        fun printRows y =
            if y < 1 then () else (printRow (1, y); printRows (y - 1))
    in
        print (symbol (#1 s) ^ " to move; board:\n");
        printRows 8
    end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
