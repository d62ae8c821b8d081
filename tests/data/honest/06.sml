type color = int;            (* -1 = black, 1 = white, 0 = none *)
type position = int * int;   (* origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

fun legalpos ((x, y): position) =
    1 <= x andalso x <= 8 andalso 1 <= y andalso y <= 8;

fun color (_: position, (_, nil): state) = 0
  | color (p, (who, (q, c) :: t)) =
    if p = q then c else color (p, (who, t));

fun emptysquare (p: position, st: state) = 0 = color (p, st);

(* List the colors from p out to the edge, then look at the list. *)
fun flanks (p: position, st: state, (u, v): direction) =
    let fun ray (x, y) =
            if legalpos (x + u, y + v)
            then color ((x + u, y + v), st) :: ray (x + u, y + v)
            else nil
        fun measure (nil, _) = 0
          | measure (0 :: _, _) = 0
          | measure (c :: cs, len) = if c = #1 st then len else measure (cs, len + 1)
    in measure (ray p, 0)
    end;

(* Ask of each piece whether it got captured: it has to be in line with
   the new piece and no further away than flanks says. *)
fun move ((x, y): position, (who, all): state) =
    let fun lost (a, b) =
            let val h = a - x
                val v = b - y
                val inline = h = 0 orelse v = 0 orelse abs h = abs v
                val dist = Int.max (abs h, abs v)
            in dist > 0 andalso inline andalso
               dist <= flanks ((x, y), (who, all), (Int.sign h, Int.sign v))
            end
        fun check nil = nil
          | check ((q, c) :: t) = (q, if lost q then who else c) :: check t
    in (~who, ((x, y), who) :: check all)
    end;

(* Squares are numbered 0..63 in reading order. *)
fun show (st: state) =
    let fun mark 0 = "."
          | mark 1 = "O"
          | mark _ = "*"
        fun loop 64 = ()
          | loop i = (print (mark (color ((i mod 8 + 1, 8 - i div 8), st)));
                      print (if i mod 8 = 7 then "\n" else " ");
                      loop (i + 1))
    in print (mark (#1 st) ^ " to move; board:\n"); loop 0
    end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
show(init);
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
