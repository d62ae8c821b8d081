
(* It takes its first legal move.  It goes after the six functions. *)
fun moves (s : state) =
    let
        val steps = [(0,1), (1,1), (1,0), (1,~1), (0,~1), (~1,~1), (~1,0), (~1,1)]
        fun isLegal at = emptysquare (at, s) andalso List.exists (fn d => flanks (at, s, d) > 0) steps
    in
        List.filter isLegal (List.tabulate (64, fn n => (n div 8 + 1, n mod 8 + 1)))
    end;

fun choose (s : state) : position = hd (moves s);
