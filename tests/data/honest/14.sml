type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

fun legalpos(a:position) = let val x = #1 a; val y = #2 a in
x > 0 andalso x <= 8 andalso y > 0 andalso y <= 8 end;

fun color(a:position, b:state) = let val lis = #2 b in
if length lis = 0 then 0 else
let val (pp, cc) = hd lis in
if pp = a then cc else color(a, (0, tl lis)) end end;

fun emptysquare(a:position, b:state) = color(a,b) = 0;

(* ~100 so it stays negative if we dont hit our own piece *)
fun flanks2(x, y, b:state, c:direction) =
if emptysquare((x,y),b) then ~100
else if color((x,y),b) = #1 b then 0
else 1 + flanks2(x + #1 c, y + #2 c, b, c);

fun flanks(a:position, b:state, c:direction) =
let val temp = flanks2(#1 a + #1 c, #2 a + #2 c, b, c) in
if temp < 0 then 0 else temp end;

fun replace(a:position, col, []) = []
| replace(a, col:color, (pp,cc)::lis) =
if pp = a then (pp,col)::lis else (pp,cc)::replace(a,col,lis);

fun move2(a:position, b:state, c:direction, 0) = b
| move2(a, b, c, howmany) =
let val a2 = (#1 a + #1 c, #2 a + #2 c) in
move2(a2, (#1 b, replace(a2, #1 b, #2 b)), c, howmany - 1) end;

fun move(a:position, b:state) = let
val s1 = move2(a, b, (1,1), flanks(a,b,(1,1)));
val s2 = move2(a, s1, (1,0), flanks(a,b,(1,0)));
val s3 = move2(a, s2, (0,1), flanks(a,b,(0,1)));
val s4 = move2(a, s3, (~1,~1), flanks(a,b,(~1,~1)));
val s5 = move2(a, s4, (~1,0), flanks(a,b,(~1,0)));
val s6 = move2(a, s5, (0,~1), flanks(a,b,(0,~1)));
val s7 = move2(a, s6, (1,~1), flanks(a,b,(1,~1)));
val s8 = move2(a, s7, (~1,1), flanks(a,b,(~1,1)))
in
if #1 b = 1 then (~1, (a,1)::(#2 s8)) else (1, (a,~1)::(#2 s8)) end;

fun show2(x, y, b:state) =
if y = 9 then print "\n" else
if x = 9 then (print "\n"; show2(1, y+1, b)) else
if color((x,y),b) = ~1 then (print "* "; show2(x+1, y, b)) else
if color((x,y),b) = 1 then (print "O "; show2(x+1, y, b)) else
(print ". "; show2(x+1, y, b));

fun show(b:state) =
if #1 b = ~1 then (print "* to move; board:\n"; show2(1,1,b))
else (print "O to move; board:\n"; show2(1,1,b));

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
