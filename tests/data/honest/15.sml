(* Homework 1 *)

type color     = int;
type position  = int * int;
type piece     = position * color;
type pieces    = piece list;
type state     = color * pieces;
type direction = int * int;

(* vector addition *)
infix 6 ++;
fun (a, b) ++ (c, d) : position = (a + c, b + d);

(* position -> bool *)
fun legalpos ((x, y) : position) = Int.min (x, y) >= 1 andalso Int.max (x, y) <= 8;

(* position * state -> color *)
fun color (loc : position, (_, ps) : state) =
  let fun assoc []            = 0
        | assoc ((k, v) :: r) = if k = loc then v else assoc r
  in  assoc ps
  end;

(* position * state -> bool *)
fun emptysquare (loc : position, st : state) = color (loc, st) = 0;

(* position * state * direction -> int *)
fun flanks (loc : position, st : state, dir : direction) =
  let val (us, _) = st
      fun look (here, n) = decide (color (here, st) * us, here, n)
      and decide (0, _,    _) = 0
        | decide (1, _,    n) = n
        | decide (_, here, n) = look (here ++ dir, n + 1)
  in  look (loc ++ dir, 0)
  end;

(* position * state -> state *)
fun move (loc : position, st : state) =
  let val (us, ps) = st
      fun trail (_,    _,   0) = []
        | trail (from, dir, n) = (from ++ dir) :: trail (from ++ dir, dir, n - 1)
      fun gather []        = []
        | gather (d :: ds) = trail (loc, d, flanks (loc, st, d)) @ gather ds
      fun claim (sq, board) = map (fn (k, v) => (k, if k = sq then us else v)) board
      val flipped = gather [(~1,  1), (0,  1), (1,  1),
                            (~1,  0),          (1,  0),
                            (~1, ~1), (0, ~1), (1, ~1)]
  in  (~us, (loc, us) :: foldl claim ps flipped)
  end;

(* state -> unit *)
fun show (st : state) =
  let fun pic  1 = "O "
        | pic ~1 = "* "
        | pic  _ = ". "
      fun across loc = if legalpos loc
                       then pic (color (loc, st)) ^ across (loc ++ (1, 0))
                       else "\n"
      fun down loc   = if legalpos loc
                       then across loc ^ down (loc ++ (0, ~1))
                       else ""
  in  print (pic (#1 st) ^ "to move; board:\n" ^ down (1, 8))
  end;

(* tests from the handout *)
val init  = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init);  show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
