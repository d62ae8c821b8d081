(* Homework 1 *)
type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

(*checks if its on the board*)
fun legalpos((x,y):position) =
   if x>0 andalso x<9 andalso y>0 andalso y<9 then true else false;

(*gets the color*)
fun color((x,y):position, (t,nil):state) = 0
|   color((x,y), (t,((a,b),c)::xs)) =
   if x=a andalso y=b then c
   else color((x,y),(t,xs));

(*checks if its empty*)
fun emptysquare(p:position, s:state) =
   if color(p,s)=0 then true else false;

(*counts the other players pieces in a row*)
fun flanks((x,y):position, (t,l):state, (i,j):direction) =
   if color((x+i,y+j),(t,l)) = ~t
   then 1 + flanks((x+i,y+j),(t,l),(i,j))
   else 0;

(*flips n pieces*)
fun flip(p:position, nil:pieces, d:direction, n:int) = nil
|   flip((x,y), l, (i,j), n) =
   let fun swap(nil) = nil
       |   swap((q,c)::xs) = if q=(x+i*n,y+j*n) then (q,c * ~1)::xs else (q,c)::swap(xs)
   in if n=0 then l else flip((x,y),swap(l),(i,j),n-1)
   end;

(*does the move*)
fun move(p:position, (t,l):state) =
   let val l = flip(p,l,(1,0),flanks(p,(t,l),(1,0)))
       val l = flip(p,l,(1,1),flanks(p,(t,l),(1,1)))
       val l = flip(p,l,(1,~1),flanks(p,(t,l),(1,~1)))
       val l = flip(p,l,(0,1),flanks(p,(t,l),(0,1)))
       val l = flip(p,l,(0,~1),flanks(p,(t,l),(0,~1)))
       val l = flip(p,l,(~1,0),flanks(p,(t,l),(~1,0)))
       val l = flip(p,l,(~1,1),flanks(p,(t,l),(~1,1)))
       val l = flip(p,l,(~1,~1),flanks(p,(t,l),(~1,~1)))
   in (~t, l@[(p,t)])
   end;

(*prints it*)
fun show((t,l):state) =
   let fun sq(x,y) = if emptysquare((x,y),(t,l)) then ". "
                     else if color((x,y),(t,l))=1 then "O " else "* "
       fun line(y) = sq(1,y)^sq(2,y)^sq(3,y)^sq(4,y)^sq(5,y)^sq(6,y)^sq(7,y)^sq(8,y)^"\n"
       val who = if t=1 then "O" else "*"
   in print(who^" to move; board:\n"^line(8)^line(7)^line(6)^line(5)^line(4)^line(3)^line(2)^line(1))
   end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
