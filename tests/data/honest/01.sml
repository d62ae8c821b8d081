(* Homework 1 *)

type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

(* true if the position is on the board *)
fun legalpos ((x,y):position) = x >= 1 andalso x <= 8 andalso y >= 1 andalso y <= 8;

(* color of the piece at pos, 0 if there isn't one *)
fun color (pos:position, (_,[]):state) = 0
  | color (pos, (turn,(p,c)::rest)) = if p = pos then c else color(pos,(turn,rest));

(* true if no piece is at pos *)
fun emptysquare (pos:position, s:state) = color(pos,s) = 0;

(* number of opposing pieces outflanked in one direction *)
fun flanks ((x,y):position, s:state, (dx,dy):direction) =
    let
        val (turn,_) = s
        fun count (a,b,n) =
            if emptysquare((a,b),s) then 0
            else if color((a,b),s) = turn then n
            else count(a+dx, b+dy, n+1)
    in
        count(x+dx, y+dy, 0)
    end;

(* plays a piece at pos and returns the new state *)
fun move (pos:position, s:state) =
    let
        val (turn,board) = s
        fun flipOne (_, []) = []
          | flipOne (q, (p,c)::rest) =
            if p = q then (p,~c)::rest else (p,c)::flipOne(q,rest)
        fun flipRun (_, _, 0, b) = b
          | flipRun ((x,y), (dx,dy), n, b) =
            flipRun((x+dx,y+dy), (dx,dy), n-1, flipOne((x+dx,y+dy),b))
        val b1 = flipRun(pos, (0,1), flanks(pos,s,(0,1)), board)
        val b2 = flipRun(pos, (1,1), flanks(pos,s,(1,1)), b1)
        val b3 = flipRun(pos, (1,0), flanks(pos,s,(1,0)), b2)
        val b4 = flipRun(pos, (1,~1), flanks(pos,s,(1,~1)), b3)
        val b5 = flipRun(pos, (0,~1), flanks(pos,s,(0,~1)), b4)
        val b6 = flipRun(pos, (~1,~1), flanks(pos,s,(~1,~1)), b5)
        val b7 = flipRun(pos, (~1,0), flanks(pos,s,(~1,0)), b6)
        val b8 = flipRun(pos, (~1,1), flanks(pos,s,(~1,1)), b7)
    in
        (~turn, (pos,turn)::b8):state
    end;

(* prints the board *)
fun show (s:state) =
    let
        fun symbol 1 = "O"
          | symbol ~1 = "*"
          | symbol _ = "."
        fun draw (_,0) = ""
          | draw (9,y) = "\n" ^ draw(1,y-1)
          | draw (x,y) = symbol(color((x,y),s)) ^ " " ^ draw(x+1,y)
    in
        print(symbol(#1 s) ^ " to move; board:\n" ^ draw(1,8))
    end;

(* required tests *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
