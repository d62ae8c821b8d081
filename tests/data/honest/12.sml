type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

(* legalpos: given a position, is it legal, i.e. on the board? *)
fun legalpos((x,y):position) = x>0 andalso y>0 andalso x<9 andalso y<9;

(* color: return the color of the piece in that position *)
fun color(_:position, (_,[]):state) = 0
  | color(p, (next,(ppos,pcol)::ps)) = if ppos=p then pcol else color(p,(next,ps));

(* emptysquare: is that board position empty? *)
fun emptysquare(p:position, s:state) = color(p,s)=0;

(* flanks: how many of the opponents pieces will be outflanked *)
fun flanks((x,y):position, s as (next,_):state, (h,v):direction) =
  let fun f(i) =
        case (next, color((x+h*i,y+v*i),s)) of
             (1,~1) => f(i+1)
           | (~1,1) => f(i+1)
           | (_,0) => 0
           | _ => i-1
  in f(1)
  end;

(* move: return the state that results from placing a piece *)
fun move((x,y):position, s as (next,ps):state) =
  let fun toggle(h,v,0,l) = l
        | toggle(h,v,k,l) =
            toggle(h,v,k-1,map (fn (q,c) => if q=(x+h*k,y+v*k) then (q,~c) else (q,c)) l)
      (* like two for loops from ~1 to 1, skipping the middle *)
      fun around(2,_) = ps
        | around(h,2) = around(h+1,~1)
        | around(0,0) = around(0,1)
        | around(h,v) = toggle(h,v,flanks((x,y),s,(h,v)),around(h,v+1))
  in (~next, ((x,y),next)::around(~1,~1))
  end;

(* show: print out a state *)
fun show(s as (next,_):state) =
  let fun ch(1) = #"O"
        | ch(~1) = #"*"
        | ch(_) = #"."
      fun chars(9,1) = [#"\n"]
        | chars(9,y) = #"\n"::chars(1,y-1)
        | chars(x,y) = #" "::ch(color((x,y),s))::chars(x+1,y)
  in print(str(ch(next))^" to move; board:\n"^implode(chars(1,8)))
  end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;

val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
