type color = int;
type position = int * int;
type piece = position * color;
type pieces = piece list;
type state = color * pieces;
type direction = int * int;

fun legalpos ((x,y) : position) = 0 < x andalso x < 9 andalso 0 < y andalso y < 9;

fun color (p : position, (c,[]) : state) = 0
  | color (p, (c,x::xs)) = if #1 x = p then #2 x else color (p, (c,xs));

fun emptysquare (p : position, s : state) = color (p,s) = 0;

fun flanks (p : position, s : state, d : direction) =
  let
    fun aux ((x,y), (c,ps), (dx,dy), k) =
      if not (legalpos (x,y)) orelse emptysquare ((x,y),(c,ps)) then 0
      else if color ((x,y),(c,ps)) <> c then aux ((x+dx,y+dy), (c,ps), (dx,dy), k+1)
      else k
  in
    aux ((#1 p + #1 d, #2 p + #2 d), s, d, 0)
  end;

fun move ((x,y) : position, (c,ps) : state) =
  let
    (* pair up each direction with how far it reaches *)
    val reach = map (fn d => (d, flanks ((x,y),(c,ps),d)))
                    [(1,1),(1,0),(1,~1),(0,1),(0,~1),(~1,1),(~1,0),(~1,~1)]
    fun hit (_, []) = false
      | hit (q, (_,0)::rs) = hit (q, rs)
      | hit (q, ((dx,dy),k)::rs) =
          q = (x+dx*k, y+dy*k) orelse hit (q, ((dx,dy),k-1)::rs)
    val (theirs, same) = List.partition (fn (q,_) => hit (q, reach)) ps
  in
    (~c, ((x,y),c) :: same @ map (fn (q,_) => (q,c)) theirs)
  end;

fun show (s : state) =
  let
    fun tok c = if c > 0 then "O" else if c < 0 then "*" else "."
    fun cols (0, _, acc) = acc
      | cols (x, y, acc) = cols (x-1, y, tok (color ((x,y),s)) ^ " " ^ acc)
    fun rows (9, acc) = acc
      | rows (y, acc) = rows (y+1, cols (8, y, "\n") ^ acc)
  in
    print (tok (#1 s));
    print " to move; board:\n";
    print (rows (1, ""))
  end;

val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
