(* Homework 1 *)
type color = int; (* color of piece/player: -1 = black, 1 = white; 0 = none *)
type position = int * int; (* x,y; 1..8 by 1..8, origin in lower left *)
type piece = position * color;
type pieces = piece list;
type state = color * pieces; (* game state: player moving next, plus all pieces on board *)
type direction = int * int; (* -1,0,+1 by -1,0,+1 , excluding 0,0 *)

fun legalpos (x:int, y:int) = x > 0 andalso x < 9 andalso y > 0 andalso y < 9;

fun color ((x1,y1):position, (_,nil):state) = 0
  | color ((x1,y1), (turn, ((x2,y2),clr)::tail)) =
      if (x1,y1) = (x2,y2) then clr else color ((x1,y1), (turn,tail));

fun emptysquare (pos:position, st:state) = (color (pos,st) = 0);

(* returns the number flanked. inner function gives back (worked?, how many) *)
fun flanks (pos:position, st:state, (mx,my):direction) =
  let fun probe (x,y) =
        let val clr = color ((x+mx,y+my), st) in
          if clr = 0 then (false, 0)
          else if clr = #1 st then (true, 0)
          else let val (good, amount) = probe (x+mx,y+my) in (good, amount+1) end
        end
  in
    case probe pos of (true, amount) => amount
                    | (false, _) => 0
  end;

(* I build the list of my new pieces and then merge in the old pieces
   that didn't get replaced *)
fun move ((x,y):position, (turn,old):state) =
  let fun gain (_, _, 0) = nil
        | gain (mx, my, i) = ((x+i*mx, y+i*my), turn) :: gain (mx, my, i-1)
      val st = (turn,old)
      val fresh = ((x,y),turn) ::
                  gain (~1, 0, flanks ((x,y), st, (~1,0))) @
                  gain (~1, 1, flanks ((x,y), st, (~1,1))) @
                  gain (0, 1, flanks ((x,y), st, (0,1))) @
                  gain (1, 1, flanks ((x,y), st, (1,1))) @
                  gain (1, 0, flanks ((x,y), st, (1,0))) @
                  gain (1, ~1, flanks ((x,y), st, (1,~1))) @
                  gain (0, ~1, flanks ((x,y), st, (0,~1))) @
                  gain (~1, ~1, flanks ((x,y), st, (~1,~1)))
      fun merge nil = fresh
        | merge ((pos,clr)::tail) =
            if emptysquare (pos, (turn,fresh)) then (pos,clr) :: merge tail
            else merge tail
  in
    (~turn, merge old)
  end;

fun show ((turn,pcs):state) =
  let fun square pos =
        case color (pos, (turn,pcs)) of ~1 => "*"
                                      | 1 => "O"
                                      | _ => "."
      fun oneRow (8,y) = square (8,y)
        | oneRow (x,y) = square (x,y) ^ " " ^ oneRow (x+1,y)
      fun allRows 0 = ""
        | allRows y = oneRow (1,y) ^ "\n" ^ allRows (y-1)
  in
    print ((if turn = ~1 then "*" else "O") ^ " to move; board:\n" ^ allRows 8)
  end;

(* tests *)
val init = (~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]):state;
val next1 = move((3,5),init); show(next1);
val next2 = move((3,6),next1); show(next2);
val next3 = move((5,3),next2); show(next3);
