type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

fun legalpos (p:position) = #1(p) >= 1 andalso #1(p) <= 8 andalso #2(p) >= 1 andalso #2(p) <= 8;

fun color (p:position, s:state) =
    case s of
        (_, []) => 0
      | (c, (p2, c2)::tail) => if p2 = p then c2 else color (p, (c, tail));

fun emptysquare (p:position, s:state) =
    case color (p, s) of
        0 => true
      | _ => false;

(* if the next one is an enemy, it only counts when the one after it is mine
   or is flanked as well *)
fun flanks (p:position, s:state, d:direction) =
    let val one = (#1(p) + #1(d), #2(p) + #2(d))
        val two = (#1(one) + #1(d), #2(one) + #2(d))
    in
        if color (one, s) <> ~(#1(s)) then 0
        else if color (two, s) = #1(s) then 1
        else case flanks (one, s, d) of
                 0 => 0
               | n => n + 1
    end;

(* new pieces go on the front of the list. color finds the first match so
   the old ones are just hidden behind them *)
fun move (p:position, s:state) =
    let fun newpieces (d:direction) =
            let fun make k =
                    if k > flanks (p, s, d) then []
                    else ((#1(p) + k * #1(d), #2(p) + k * #2(d)), #1(s)) :: make (k + 1)
            in make 1 end
    in
        (~(#1(s)),
         [(p, #1(s))]
         @ newpieces (~1, 1)
         @ newpieces (0, 1)
         @ newpieces (1, 1)
         @ newpieces (~1, 0)
         @ newpieces (1, 0)
         @ newpieces (~1, ~1)
         @ newpieces (0, ~1)
         @ newpieces (1, ~1)
         @ #2(s))
    end;

fun show (s:state) =
    let fun out c = case c of 1 => print "O " | ~1 => print "* " | _ => print ". "
        fun cell p =
            (out (color (p, s));
             case p of
                 (8, 1) => print "\n"
               | (8, y) => (print "\n"; cell (1, y - 1))
               | (x, y) => cell (x + 1, y))
    in
        (out (#1(s)); print "to move; board:\n"; cell (1, 8))
    end;

(* test cases *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
