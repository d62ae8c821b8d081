(* Homework 1 *)

(* Type definitions *)
type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

(* Determines whether a position is on the board *)
fun legalpos ((x, y): position): bool =
  let
    fun inRange (n: int) = n >= 1 andalso n <= 8
  in
    inRange x andalso inRange y
  end;

(* Determines which color occupies a position *)
fun color (p: position, (t, ps): state): color =
  case ps of
    [] => 0
  | (p', c) :: ps' => if p = p' then c else color (p, (t, ps'));

(* Determines whether a position is free. Note: I count off-board as not free *)
fun emptysquare (p: position, s: state): bool =
  if legalpos p then color (p, s) = 0 else false;

(* Determines how many pieces are flanked *)
fun flanks (p: position, s: state, d: direction): int =
  let
    datatype square = Mine | Theirs | Nothing
    fun classify (q: position) =
      if color (q, s) = #1 s then Mine
      else if color (q, s) = 0 then Nothing
      else Theirs
    fun shift ((x, y): position) = (x + #1 d, y + #2 d)
    fun travel (q: position, soFar: int) =
      case classify q of
        Mine => soFar
      | Nothing => 0
      | Theirs => travel (shift q, soFar + 1)
  in
    travel (shift p, 0)
  end;

(* Determines the state after a move *)
fun move (p: position, s: state): state =
  let
    val (t, ps) = s

    (* the next direction going clockwise *)
    fun rotate ((dx, dy): direction) = (Int.sign (dx + dy), Int.sign (dy - dx))

    (* reverse the piece on q *)
    fun reverse (q: position, l: pieces) =
      case l of
        [] => []
      | (q', c) :: l' => if q = q' then (q, ~c) :: l' else (q', c) :: reverse (q, l')

    (* reverse n pieces, farthest first *)
    fun reverseRun (n: int, (dx, dy): direction, l: pieces) =
      case n of
        0 => l
      | _ => reverseRun (n - 1, (dx, dy), reverse ((#1 p + n * dx, #2 p + n * dy), l))

    (* go all the way around *)
    fun spin (turns: int, d: direction, l: pieces) =
      if turns = 8 then l
      else spin (turns + 1, rotate d, reverseRun (flanks (p, s, d), d, l))
  in
    (~t, spin (0, (0, 1), (p, t) :: ps))
  end;

(* Displays a state *)
fun show (s: state): unit =
  let
    fun marker (c: color) =
      case c of
        0 => ". "
      | 1 => "O "
      | _ => "* "
    fun upTo (x: int, y: int) =
      if x = 0 then "" else upTo (x - 1, y) ^ marker (color ((x, y), s))
    fun lines (y: int) =
      if y >= 1 then (print (upTo (8, y) ^ "\n"); lines (y - 1)) else ()
  in
    print (marker (#1 s) ^ "to move; board:\n");
    lines 8
  end;

(* Required tests *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);

(* Extra test: a long run down the diagonal *)
val diag = (1, [((2,2),~1), ((3,3),~1), ((4,4),~1), ((5,5),1)]): state;
val three = flanks ((1,1), diag, (1,1));
