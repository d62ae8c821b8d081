type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

(* 1. legalpos *)
fun legalpos((r,c) : position) =
     if r >= 1 andalso r <= 8 andalso c >= 1 andalso c <= 8
     then true
     else false;

(* 2. color *)
fun color(p : position, s : state) =
     let fun find(nil : pieces) = 0
           | find(x::xs) = let val (loc, col) = x
                           in if loc = p then col else find(xs)
                           end
     in find(#2(s))
     end;

(* 3. emptysquare *)
fun emptysquare(p : position, s : state) = legalpos(p) andalso (color(p,s) = 0);

(* 4. flanks - separate cases for black's turn and white's turn *)
fun flanks((r,c) : position, s : state, (dr,dc) : direction) =
     let fun black(r1,c1,n) = case color((r1,c1),s) of
                                   1 => black(r1+dr,c1+dc,n+1)
                                 | ~1 => n
                                 | _ => 0
         fun white(r1,c1,n) = case color((r1,c1),s) of
                                   ~1 => white(r1+dr,c1+dc,n+1)
                                 | 1 => n
                                 | _ => 0
     in if #1(s) = ~1 then black(r+dr,c+dc,0)
        else white(r+dr,c+dc,0)
     end;

(* 5. move - goes over all 64 squares and works out what should be there now *)
fun move((r,c) : position, s : state) =
     let val me = #1(s)
         fun within(dist, dir) = dist <= flanks((r,c),s,dir)
         fun flipped(i,j) =
              if i = r andalso j > c then within(j-c, (0,1))
              else if i = r then within(c-j, (0,~1))
              else if j = c andalso i > r then within(i-r, (1,0))
              else if j = c then within(r-i, (~1,0))
              else if i-r = j-c andalso i > r then within(i-r, (1,1))
              else if i-r = j-c then within(r-i, (~1,~1))
              else if i-r = c-j andalso i > r then within(i-r, (1,~1))
              else if i-r = c-j then within(r-i, (~1,1))
              else false
         fun build(9,_) = nil
           | build(i,9) = build(i+1,1)
           | build(i,j) =
              if (i,j) = (r,c) orelse flipped(i,j) then ((i,j),me)::build(i,j+1)
              else if emptysquare((i,j),s) then build(i,j+1)
              else ((i,j),color((i,j),s))::build(i,j+1)
     in (~me, build(1,1))
     end;

(* 6. show *)
fun show(s : state) =
     let fun image(~1) = "* "
           | image(0) = ". "
           | image(_) = "O "
         fun text(n) =
              if n = 64 then "\n"
              else (if n mod 8 = 0 then "\n" else "")
                   ^ image(color((1 + n mod 8, 8 - n div 8),s)) ^ text(n+1)
     in print(image(#1(s)) ^ "to move; board:" ^ text(0))
     end;

(* testing *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
