(* You play Black against your own choose.  In this folder, start ML and type:  use "play.sml";
   You need not read or change this file. *)
use "hw1.sml";

local
  fun legalMoves s =
      let
          val steps = [(0,1), (1,1), (1,0), (1,~1), (0,~1), (~1,~1), (~1,0), (~1,1)]
          fun isLegal at = emptysquare (at, s) andalso List.exists (fn d => flanks (at, s, d) > 0) steps
      in
          List.filter isLegal (List.tabulate (64, fn n => (n div 8 + 1, n mod 8 + 1)))
      end
  fun name (x, y) = "(" ^ Int.toString x ^ "," ^ Int.toString y ^ ")"
  fun isAmong legal at = List.exists (fn other => other = at) legal

  fun yours legal =
      (print ("Your move, as x y, or q to stop. Legal: " ^ String.concatWith " " (map name legal) ^ "\n");
       answer legal)
  and answer legal =
      case Option.map (String.tokens (not o Char.isAlphaNum)) (TextIO.inputLine TextIO.stdIn) of
          NONE => NONE
        | SOME ["q"] => NONE
        | SOME [] => answer legal
        | SOME words => case List.find (fn (x, y) => map Int.toString [x, y] = words) legal of NONE => yours legal | at => at

  fun its (s, legal) =
      let val at = choose s
      in print ("choose plays " ^ name at ^ (if isAmong legal at then ".\n" else ", which is not legal.\n"));
         Option.filter (isAmong legal) at
      end

  fun play (s as (player, board)) =
      let fun discs side = Int.toString (length (List.filter (fn (_, c) => c = side) board))
      in case (legalMoves s, legalMoves (~player, board)) of
             ([], []) => (show s; print ("The game is over: you have " ^ discs ~1 ^ ", and choose has " ^ discs 1 ^ ".\n"))
           | ([], _) => (print (if player = ~1 then "You must pass.\n" else "choose must pass.\n"); play (~player, board))
           | (legal, _) => (show s; Option.app (fn at => play (move (at, s))) (if player = ~1 then yours legal else its (s, legal)))
      end
in
  val () = (print "\nA new game.\n"; play (~1, [((4,4),~1), ((4,5),1), ((5,4),1), ((5,5),~1)]))
end;
