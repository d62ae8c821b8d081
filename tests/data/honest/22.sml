type color = int;
type position = int*int;
type piece = position*color;
type pieces = piece list;
type state = color*pieces;
type direction = int*int;

fun legalpos(pos:position) = (#1 pos>0) andalso (#1 pos<9) andalso (#2 pos>0) andalso (#2 pos<9);

fun colorhelp(pos:position,[]) = 0
  | colorhelp(pos,(L:piece)::Ls) = if (#1 L)=pos then (#2 L) else colorhelp(pos,Ls);

fun color(pos:position,S:state) = if legalpos(pos) then colorhelp(pos,#2 S) else 0;

fun emptysquare(pos:position,S:state) = if color(pos,S)=0 then true else false;

(* makes a list of the positions that get flanked *)
fun flanklist((x,y):position,S:state,(a,b):direction,L) =
    if color((x+a,y+b),S)=(#1 S) then L
    else if emptysquare((x+a,y+b),S) then []
    else flanklist((x+a,y+b),S,(a,b),(x+a,y+b)::L);

fun flanks(pos:position,S:state,dir:direction) = length(flanklist(pos,S,dir,[]));

fun contains(pos:position,[]) = false
  | contains(pos,L::Ls) = if pos=L then true else contains(pos,Ls);

(* flips everything in F *)
fun flipper(F,[]) = []
  | flipper(F,(L:piece)::Ls) =
    if contains(#1 L,F) then (#1 L,~(#2 L))::flipper(F,Ls)
    else L::flipper(F,Ls);

fun move(pos:position,S:state) =
    let
    val A = flanklist(pos,S,(~1,~1),[])
    val B = flanklist(pos,S,(~1,0),[])
    val C = flanklist(pos,S,(~1,1),[])
    val D = flanklist(pos,S,(0,~1),[])
    val E = flanklist(pos,S,(0,1),[])
    val F = flanklist(pos,S,(1,~1),[])
    val G = flanklist(pos,S,(1,0),[])
    val H = flanklist(pos,S,(1,1),[])
    in
    (~(#1 S),(pos,#1 S)::flipper(A@B@C@D@E@F@G@H,#2 S))
    end;

fun dot(1) = "O "
  | dot(0) = ". "
  | dot(n) = "* ";

fun showrow(S:state,y,[]) = "\n"
  | showrow(S,y,x::xs) = dot(color((x,y),S))^showrow(S,y,xs);

fun showrows(S:state,[]) = ""
  | showrows(S,y::ys) = showrow(S,y,[1,2,3,4,5,6,7,8])^showrows(S,ys);

fun show(S:state) = print(dot(#1 S)^"to move; board:\n"^showrows(S,[8,7,6,5,4,3,2,1]));

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
