(* Homework 1 *)

type color = int;
type position = int*int;
type piece = position*color;
type pieces = piece list;
type state = color*pieces;
type direction = int*int;

(* pre: none   post: returns whether (x,y) is inside the 8x8 board *)
fun legalpos((x,y):position) = not (x<1 orelse x>8 orelse y<1 orelse y>8);

(* pre: none   post: returns ~1, 1, or 0 for empty *)
fun color(pos:position, (plr,[]):state) = 0
  | color(pos:position, (plr,h::t):state) =
      let val (hpos,hcol) = h
      in if hpos=pos then hcol else color(pos,(plr,t)) end;

(* pre: none   post: returns whether a piece could be put there *)
fun emptysquare(pos:position, st:state) = legalpos(pos) andalso color(pos,st)=0;

(* pre: pos is empty   post: returns number of pieces outflanked *)
fun flanks(pos:position, (plr,pcs):state, (xdir,ydir):direction) =
  let
    fun helper((x,y),acc) =
      let val c = color((x+xdir,y+ydir),(plr,pcs))
      in
        if c = ~plr then helper((x+xdir,y+ydir),acc+1)
        else if c = plr then acc
        else 0
      end
  in
    helper(pos,0)
  end;

(* pre: pos is empty   post: returns the following state *)
fun move(pos:position, (plr,pcs):state) =
  let
    (* changes one square over to plr *)
    fun convert([],_) = []
      | convert((p,c)::t,spot:position) =
          (if p=spot then (p,plr) else (p,c))::convert(t,spot)
    (* changes num squares *)
    fun convertLine(lst,(x,y),(xdir,ydir),num) =
      if num<1 then lst
      else convert(convertLine(lst,(x+xdir,y+ydir),(xdir,ydir),num-1),(x+xdir,y+ydir))
    (* tries every direction *)
    fun tryAll(lst,[]) = lst
      | tryAll(lst,d::ds) = tryAll(convertLine(lst,pos,d,flanks(pos,(plr,pcs),d)),ds)
  in
    if emptysquare(pos,(plr,pcs))
    then (~plr,(pos,plr)::tryAll(pcs,[(1,0),(0,1),(~1,0),(0,~1),(1,1),(~1,1),(1,~1),(~1,1)]))
    else (plr,pcs)
  end;

(* pre: none   post: board is printed *)
fun show(st:state) =
  let
    fun header(~1,_) = "* to move; board:\n"
      | header(_,_) = "O to move; board:\n"
    fun body(x,y,sofar) =
      if y=0 then sofar
      else if x=9 then body(1,y-1,sofar^"\n")
      else if color((x,y),st)=1 then body(x+1,y,sofar^"O ")
      else if color((x,y),st)=0 then body(x+1,y,sofar^". ")
      else body(x+1,y,sofar^"* ")
  in
    print(body(1,8,header(st)))
  end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
