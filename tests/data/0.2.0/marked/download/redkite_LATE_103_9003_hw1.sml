type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

fun legalpos(p:position) =
  if #1 p < 1 then false
  else if #1 p > 8 then false
  else if #2 p < 1 then false
  else if #2 p > 8 then false
  else true;

fun color(p:position, st:state) =
  if null(#2 st) then 0
  else if #1(hd(#2 st)) = p then #2(hd(#2 st))
  else color(p, (#1 st, tl(#2 st)));

fun emptysquare(p:position, st:state) =
  if color(p, st) = 0 then true else false;

fun nextpos(p:position, d:direction) = (#1 p + #1 d, #2 p + #2 d);

fun flanksHelper(p:position, st:state, d:direction, total:int) =
  if legalpos(p) = false then 0
  else if color(p, st) = 0 then 0
  else if color(p, st) = #1 st then total
  else flanksHelper(nextpos(p, d), st, d, total + 1);

fun flanks(p:position, st:state, d:direction) =
  flanksHelper(nextpos(p, d), st, d, 0);

fun remove(p:position, l:pieces) =
  if null l then nil
  else if #1(hd l) = p then tl l
  else hd l :: remove(p, tl l);

(* keeps flipping until there is nothing left to flank *)
fun change(p:position, st:state, d:direction) =
  if flanks(p, st, d) = 0 then st
  else change(nextpos(p, d),
              (#1 st, (nextpos(p, d), #1 st) :: remove(nextpos(p, d), #2 st)), d);

fun move(p:position, st:state) =
  let val up = change(p, st, (0,1))
      val down = change(p, up, (0,~1))
      val left = change(p, down, (~1,0))
      val right = change(p, left, (1,0))
      val upleft = change(p, right, (~1,1))
      val upright = change(p, upleft, (1,1))
      val downleft = change(p, upright, (~1,~1))
      val downright = change(p, downleft, (1,~1))
  in (#1 st * ~1, (p, #1 st) :: #2 downright)
  end;

fun printRow(x:int, y:int, st:state) =
  if x > 8 then print("\n")
  else (if color((x,y), st) = 1 then print("O ")
        else if color((x,y), st) = ~1 then print("* ")
        else print(". ");
        printRow(x + 1, y, st));

fun show(st:state) =
  (if #1 st = 1 then print("O to move; board:\n") else print("* to move; board:\n");
   printRow(1,8,st); printRow(1,7,st); printRow(1,6,st); printRow(1,5,st);
   printRow(1,4,st); printRow(1,3,st); printRow(1,2,st); printRow(1,1,st));

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
