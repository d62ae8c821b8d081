(* Homework 1 *)
type color = int
type position = int * int
type piece = position * color
type pieces = piece list
type state = color * pieces
type direction = int * int

fun legalpos ((x, y) : position) =
  let fun ok n = 1 <= n andalso n <= 8
  in ok x andalso ok y end

fun color (p : position, (_, ps) : state) =
  case List.find (fn (q, _) => q = p) ps of
    SOME (_, c) => c
  | NONE => 0

fun emptysquare (p : position, s : state) = legalpos p andalso color (p, s) = 0

(* The square k steps away from (x, y). Shared by flanks and move. *)
fun along (x, y) (dx, dy) k = (x + k * dx, y + k * dy)

(* Multiplying by the player gives 1 for friend, ~1 for foe, 0 for neither. *)
fun flanks (p : position, s as (me, _) : state, d : direction) =
  let
    fun scan k =
      case me * color (along p d k, s) of
        ~1 => scan (k + 1)
      | 1 => k - 1
      | _ => 0
  in scan 1 end

fun move (p : position, s as (me, ps) : state) =
  let
    val dirs = [(~1,~1), (~1,0), (~1,1), (0,~1), (0,1), (1,~1), (1,0), (1,1)]
    fun run d = List.tabulate (flanks (p, s, d), fn i => along p d (i + 1))
    val taken = List.concat (map run dirs)
    fun update (q, c) = if List.exists (fn t => t = q) taken then (q, me) else (q, c)
  in (~me, (p, me) :: map update ps) : state end

fun show (s as (me, _) : state) =
  let
    fun glyph c = List.nth (["*", ".", "O"], c + 1)
    fun row y = String.concatWith " " (List.tabulate (8, fn i => glyph (color ((i + 1, y), s))))
  in
    print (glyph me ^ " to move; board:\n");
    app (fn y => print (row y ^ "\n")) [8, 7, 6, 5, 4, 3, 2, 1]
  end;

(* Tests *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
